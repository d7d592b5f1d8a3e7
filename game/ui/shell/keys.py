"""Named actions and the keys bound to them. A key is a place on the keyboard, so any layout works."""

import sys
from collections.abc import Iterable
from dataclasses import dataclass
from importlib import import_module
from importlib.util import find_spec
from pkgutil import iter_modules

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
"""On a Mac `ctrl` is Cmd, or Control."""

_MAC_MODIFIER_CAPS = {"ctrl": "Cmd", "alt": "Opt"}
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
    screens = import_module("game.ui.screens")
    for screen in iter_modules(screens.__path__, f"{screens.__name__}."):
        if screen.ispkg and find_spec(f"{screen.name}.keys"):
            import_module(f"{screen.name}.keys")
    return list(ACTIONS.values())


def modifier_cap(name: str) -> str:
    """One of MODIFIERS, as this system's keyboards print it."""
    return _MAC_MODIFIER_CAPS.get(name, name.title()) if sys.platform == "darwin" else name.title()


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


# Every action on a function key has a second key, since a Mac and many laptops keep that row for themselves.
EXPLAIN = declare("explain", "Explain the terms on screen", "f1", "ctrl+t", group=EVERYWHERE, pad="back")
FULL_SCREEN = declare("full-screen", "Full screen", "f11", "alt+enter", group=EVERYWHERE)
MAGNIFY = declare("magnify", "Magnifier", "f2", "ctrl+g", group=EVERYWHERE)


def _share_keys(one: KeyAction, other: KeyAction) -> bool:
    """Whether the two can be on one screen, and so must not have the same key."""
    return one.scope == other.scope or EVERYWHERE in (one.scope, other.scope)


class Keys:
    """The player's bindings. `changed` holds those that differ from the defaults, and is what the settings keep."""

    def __init__(self, changed: dict[str, list[str]]) -> None:
        self.changed = changed
        self.down: set[int] = set()
        self._printed: dict[int, str] | None = None

    def bound(self, action: KeyAction) -> tuple[str, ...]:
        """Its keys. A second default gives way to an action that the player has put on that key."""
        if action.id in self.changed:
            return tuple(self.changed[action.id])
        if not self.changed:
            return action.defaults
        return (*action.defaults[:1], *(key for key in action.defaults[1:] if not self._taken(key, action)))

    def _taken(self, key: str, action: KeyAction) -> bool:
        holders = (ACTIONS.get(id) for id, keys in self.changed.items() if key in keys)  # None until its screen loads
        return any(action.scope == EVERYWHERE or (other and _share_keys(action, other)) for other in holders)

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
            if other.id != action.id and key in self.bound(other) and _share_keys(action, other)
        ]

    def rebind(self, action: KeyAction, key: str) -> list[KeyAction]:
        """Make it the action's first key. Returns those that had it, which get its old one if that is free."""
        actions, old = every_action(), self.bound(action)
        conflicts = {other: self.bound(other) for other in self.conflicts(action, key, actions)}
        self._set(action, [key, *(old if key in old else old[1:])])
        for other, keys in conflicts.items():
            spare = [freed for freed in old[:1] if not self.conflicts(other, freed, actions)]
            self._set(other, [new for had in keys for new in (spare if had == key else [had])])
        return list(conflicts)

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
        return "+".join([*map(modifier_cap, held), _CAPS.get(name) or (name if name == "ß" else name.title())])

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
