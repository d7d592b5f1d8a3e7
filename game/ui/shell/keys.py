"""Named actions and the keys bound to them. A key is a place on the keyboard, so any layout works."""

from collections.abc import Iterable
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

import pygame

from game.ui.shell.pads import PAD

# USB scancodes, named for what a US keyboard prints there.
_KEY_NAMES = (
    "a b c d e f g h i j k l m n o p q r s t u v w x y z 1 2 3 4 5 6 7 8 9 0 enter escape backspace tab space "
    "- = [ ] \\ hash ; ' ` , . / capslock f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12 print scrolllock pause "
    "insert home pageup delete end pagedown right left down up numlock kp/ kp* kp- kpplus kpenter "
    "kp1 kp2 kp3 kp4 kp5 kp6 kp7 kp8 kp9 kp0 kp. < menu"
)
SCANCODES = {name: code for code, name in enumerate(_KEY_NAMES.split(), start=4)}
_NAMES = {code: name for name, code in SCANCODES.items()} | {SCANCODES["kpenter"]: "enter"}
_ALIASES = {"return": "enter", "esc": "escape", "minus": "-", "equals": "=", "kp+": "kpplus", "comma": ","}
_CAPS = {
    "escape": "Esc", "pageup": "PgUp", "pagedown": "PgDn", "delete": "Del", "insert": "Ins", "backspace": "Bksp",
    "left": "←", "right": "→", "up": "↑", "down": "↓", "kpplus": "Num +", "hash": "#",
}  # fmt: skip
MODIFIERS = {"ctrl": pygame.KMOD_CTRL | pygame.KMOD_GUI, "alt": pygame.KMOD_LALT, "shift": pygame.KMOD_SHIFT}
RESERVED = ("escape", "tab", "shift+tab")
EVERYWHERE = "Everywhere"


@dataclass(frozen=True, slots=True)
class KeyAction:
    id: str
    name: str
    defaults: tuple[str, ...]
    group: str
    scope: str  # no two actions of one scope share a key
    pad: str | None = None


ACTIONS: dict[str, KeyAction] = {}


def declare(id: str, name: str, *keys: str, group: str, scope: str = "", pad: str | None = None) -> KeyAction:
    """Add a rebindable action. Call it in a package's `keys.py`, where the settings screen looks."""
    defaults = tuple(chord(key) for key in keys)
    action = ACTIONS[id] = KeyAction(id, name, defaults, group, scope or group, pad)
    return action


def every_action() -> list[KeyAction]:
    for path in sorted((Path(__file__).parents[1] / "screens").glob("*/keys.py")):
        import_module(f"game.ui.screens.{path.parent.name}.keys")
    return list(ACTIONS.values())


def chord(text: str) -> str:
    """The one spelling of a key with its modifiers, such as `ctrl+shift+z`."""
    *held, key = text.lower().replace("kp+", "kpplus").split("+")
    key = _ALIASES.get(key, key)
    if key not in SCANCODES or not set(held) <= set(MODIFIERS):
        raise ValueError(f"no key is called {text!r}")
    return "+".join([*(name for name in MODIFIERS if name in held), key])


def chord_of(event: pygame.Event) -> str | None:
    """What a key event presses. With Ctrl a Latin letter counts as printed, so that Ctrl+Z is where it says."""
    held = [name for name, mask in MODIFIERS.items() if getattr(event, "mod", 0) & mask]
    key = _NAMES.get(getattr(event, "scancode", 0))
    if "ctrl" in held and pygame.K_a <= getattr(event, "key", 0) <= pygame.K_z:
        key = chr(event.key)
    return key and "+".join([*held, key])


EXPLAIN = declare("explain", "Explain the terms on screen", "f1", group=EVERYWHERE, pad="back")
FULL_SCREEN = declare("full-screen", "Full screen", "f11", group=EVERYWHERE)
MAGNIFY = declare("magnify", "Magnifier", "f2", group=EVERYWHERE)


class Keys:
    """The player's bindings. `changed` holds those that differ from the defaults, and is what the settings keep."""

    def __init__(self, changed: dict[str, list[str]]) -> None:
        self.changed = changed
        self.down: set[int] = set()
        self._printed: dict[int, str] | None = None

    def bound(self, action: KeyAction) -> tuple[str, ...]:
        return tuple(self.changed[action.id]) if action.id in self.changed else action.defaults

    def matches(self, event: pygame.Event, action: KeyAction, *, any_modifiers: bool = False) -> bool:
        """Whether the event presses the action. Shift may be down for a digit: AZERTY prints them shifted."""
        if event.type == PAD:
            return bool(event.button == action.pad)
        if event.type != pygame.KEYDOWN or not (pressed := chord_of(event)):
            return False
        bound = self.bound(action)
        if any_modifiers and _NAMES.get(event.scancode) in bound:
            return True
        if pressed in bound:
            return True
        plain = pressed.removeprefix("shift+")
        return plain.isdigit() and plain in bound and not self.conflicts(action, pressed, ACTIONS.values())

    def held(self, action: KeyAction) -> bool:
        return any(SCANCODES.get(key) in self.down for key in self.bound(action))

    def conflicts(self, action: KeyAction, key: str, among: Iterable[KeyAction]) -> list[KeyAction]:
        """The other actions that the key would also press."""
        return [
            other
            for other in among
            if other.id != action.id
            and key in self.bound(other)
            and (other.scope == action.scope or EVERYWHERE in (other.scope, action.scope))
        ]

    def rebind(self, action: KeyAction, key: str) -> list[KeyAction]:
        """Make it the action's first key. Returns those that had it, which get its old one if that is free."""
        actions, old = every_action(), self.bound(action)
        conflicts = self.conflicts(action, key, actions)
        self._set(action, [key, *(old if key in old else old[1:])])
        for other in conflicts:
            spare = [freed for freed in old[:1] if not self.conflicts(other, freed, actions)]
            self._set(other, [new for had in self.bound(other) for new in (spare if had == key else [had])])
        return conflicts

    def _set(self, action: KeyAction, keys: list[str]) -> None:
        self.changed[action.id] = list(dict.fromkeys(keys))
        if self.bound(action) == action.defaults:
            del self.changed[action.id]

    def cap(self, action: KeyAction) -> str:
        """The action's first key, as this keyboard prints it."""
        return next((self.cap_of(key) for key in self.bound(action)), "")

    def cap_of(self, key: str) -> str:
        *held, name = key.split("+")
        if len(name) == 1 and not name.isdigit() and not ("ctrl" in held and name.isalpha()):
            name = self._layout().get(SCANCODES.get(name, 0), name)
        elif name.startswith("kp") and name not in _CAPS:
            name = f"Num {name[2:]}"
        return "+".join([*(word.title() for word in held), _CAPS.get(name) or (name if name == "ß" else name.title())])

    def track(self, event: pygame.Event) -> None:
        """Follow which keys are down and the layout, and mark a press as a `repeat` if its key already was down."""
        if event.type == pygame.KEYDOWN:
            event.repeat = event.scancode in self.down
            self.down.add(event.scancode)
        elif event.type == pygame.KEYUP:
            self.down.discard(event.scancode)
        elif event.type in (pygame.KEYMAPCHANGED, pygame.WINDOWFOCUSLOST):
            self._printed = None
            self.down.clear()

    def _layout(self) -> dict[int, str]:
        if self._printed is None:
            # pygame has no call from place to character, but its table of held keys looks up the reverse.
            places = pygame.key.ScancodeWrapper(range(512))  # type: ignore[arg-type]
            codes = (*range(0x21, 0x700), *range(0xE01, 0xE5C))
            self._printed = {int(places[code]): chr(code) for code in codes if chr(code).isprintable()}
        return self._printed
