"""One frame's input, and which widget gets it."""

import re
from collections.abc import Callable
from dataclasses import dataclass

import pygame
from pygame import Event, Rect

from game.ui.shell.keys import KeyAction, Keys, chord_of
from game.ui.shell.pads import PAD
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.focus import DIRECTIONS, Memory, Spot

PAD_KEYS = {"a": "enter", "b": "escape", "lb": "shift+tab", "rb": "tab"} | {way: way for way in DIRECTIONS}
COMMANDS = re.compile(r"ctrl\+(shift\+)?(?![acvx])[a-z]|(shift\+)?f\d+")  # keys that mean nothing to a text field
DOUBLE_CLICK = 0.4
NOWHERE = (-10_000, -10_000)


@dataclass(slots=True)
class Pointer:
    """What the mouse and the keyboard are doing to one widget in this frame."""

    id: str
    hovered: bool = False
    pressed: bool = False  # a button went down on it
    held: bool = False  # and is still down, wherever the mouse is now
    released: bool = False
    button: int = 0  # which: 1 left, 2 middle, 3 right
    clicked: bool = False
    double: bool = False
    right_clicked: bool = False
    drag: tuple[int, int] = (0, 0)  # pixels moved in this frame while held
    wheel: float = 0
    focused: bool = False  # it shows the focus ring


class Inputs(Canvas):
    def __init__(self, keys: Keys, play: Callable[[str], None]) -> None:
        super().__init__()
        self.keys, self.play = keys, play
        self.time = 0.0
        self.memory = Memory()
        self.live = True  # False while a scene under an overlay is drawn
        self.moving = False
        self.ring = False  # the keyboard or a pad is in use, so the focus shows
        self.mods = 0
        self.mouse_px: tuple[int, int] = NOWHERE
        self.hover: str | None = None
        self.pane: str | None = None
        self.key: str | None = None  # for the focused control, and then for moving the focus
        self.hotkey: Event | None = None  # for the scene's actions
        self.typed = ""
        self.wheel = 0.0
        self._moved = (0, 0)
        self._down = self._up = self._button = 0
        self._grabbed: str | None = None
        self._last_press: tuple[float, tuple[int, int], str | None] = (-1.0, NOWHERE, None)
        self._double = False
        self._spots: list[Spot] = []
        self._claimed: set[str] = set()
        self._ids: dict[str, int] = {}

    @property
    def mouse(self) -> tuple[float, float]:
        return self.units(self.mouse_px)

    @property
    def focused(self) -> str | None:
        return self.memory.focus

    @property
    def hot(self) -> str | None:
        """The widget that the player is pointing at, by either means."""
        return None if not self.live else self.memory.focus if self.ring else self.hover

    @property
    def typing(self) -> bool:
        spot = self.memory.spot(self.memory.focus)
        return spot is not None and spot.kind == "field"

    @property
    def dragging(self) -> bool:
        return bool(self._button)

    def focus(self, id: str) -> None:
        self.memory.focus, self.memory.reveal = id, True

    def blur(self) -> None:
        self.memory.focus = None

    def animate(self) -> None:
        """Something is moving: draw the next frame soon."""
        self.moving = True

    def track(self, event: Event) -> None:
        """Follow the mouse and the modifiers, whoever gets the event."""
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            x, y = map(int, event.pos)
            if self._button and self.mouse_px != NOWHERE:
                self._moved = self._moved[0] + x - self.mouse_px[0], self._moved[1] + y - self.mouse_px[1]
            self.ring &= event.type == pygame.MOUSEMOTION and (x, y) == self.mouse_px
            self.mouse_px = x, y
            if event.type == pygame.MOUSEBUTTONUP and event.button == self._button:
                self._up = event.button
        elif event.type in (pygame.KEYDOWN, pygame.KEYUP):
            self.mods = getattr(event, "mod", 0)
        elif event.type == pygame.WINDOWLEAVE and not self._button:
            self.mouse_px = NOWHERE

    def feed(self, event: Event) -> None:
        """Take an event that the scene has left for the widgets."""
        if event.type == pygame.MOUSEBUTTONDOWN and event.button <= 3:
            self._down = self._button = event.button
        elif event.type == pygame.MOUSEWHEEL:
            self.wheel += event.y
        elif event.type == pygame.TEXTINPUT:
            self.typed += event.text
        elif event.type in (pygame.KEYDOWN, PAD):
            self._route(event, PAD_KEYS.get(event.button) if event.type == PAD else chord_of(event))

    def _route(self, event: Event, key: str | None) -> None:
        """A key goes to the scene's actions if they ask for it, unless the focused control has more right to it."""
        spot = self.memory.spot(self.memory.focus)
        on_control = self.ring and spot is not None and spot.kind != "area"
        claimed = (f"pad {event.button}" if event.type == PAD else key) in self.memory.claimed
        if self.typing and event.type != PAD:
            self.key = key
            self.hotkey = event if key and COMMANDS.fullmatch(key) else None
        elif on_control and (key == "enter" or key in DIRECTIONS):
            self.key = key
        else:
            self.key, self.hotkey = None if claimed else key, event

    def pressed(self, action: KeyAction, repeat: bool = False) -> bool:
        """Whether its key was pressed for this frame. Ask in every frame in which the key should work."""
        if not self.live:
            return False
        self._claimed.update(self.keys.bound(action), [f"pad {action.pad}"])
        event = self.hotkey
        if event is None or not self.keys.matches(event, action):
            return False
        self.hotkey = self.key = None
        return repeat or not getattr(event, "repeat", False)

    def take(self, pointer: Pointer, *keys: str) -> str | None:
        """Use up this frame's key, if the widget has the focus and the key is one of these."""
        if not self.live or self.memory.focus != pointer.id or self.key not in keys:
            return None
        key, self.key, self.hotkey, self.ring = self.key, None, None, True
        return key

    def area(
        self,
        rect: Rect,
        id: str,
        focusable: bool = False,
        *,
        label: str = "",
        kind: str = "area",
        autofocus: bool = False,
    ) -> Pointer:
        """Make the rectangle a widget. Those made later lie on top."""
        count = self._ids[id] = self._ids.get(id, 0) + 1
        id = id if count == 1 else f"{id}#{count}"
        pointer, memory = Pointer(id), self.memory
        if not self.live:
            return pointer
        place = self.px(rect)
        self._spots.append(Spot(id, label, place, place.clip(self.surface.get_clip()), kind, focusable, self.pane))
        if autofocus and not memory.settled and memory.focus is None:
            memory.focus = id
        if self.hover == id:
            pointer.hovered = self._grabbed in (None, id)
            pointer.wheel = self.wheel
        if self._grabbed == id:
            pointer.button, pointer.drag = self._button, self._moved
            pointer.pressed, pointer.released, pointer.held = bool(self._down), bool(self._up), not self._up
            pointer.clicked = self._up == 1 and pointer.hovered
            pointer.right_clicked = self._up == 3 and pointer.hovered
            pointer.double = pointer.clicked and self._double
        pointer.focused = self.ring and memory.focus == id
        return pointer

    def block(self, rect: Rect) -> None:
        """Keep the mouse from what has been drawn under the rectangle."""
        self.area(rect, "block", kind="block")

    def begin(self, memory: Memory, live: bool) -> None:
        """Start on one scene."""
        self.memory, self.live, self.pane = memory, live, None
        self._spots, self._claimed, self._ids = [], set(), {}
        if not live:
            return
        under = next((spot for spot in reversed(memory.spots) if spot.visible.collidepoint(self.mouse_px)), None)
        self.hover = under.id if under else None
        if self._down:
            self._grabbed = self.hover
            memory.focus = under.id if under and under.focusable else None
            when, (x, y), what = self._last_press
            near = abs(x - self.mouse_px[0]) + abs(y - self.mouse_px[1]) < 8 * self.scale
            self._double = near and what == self.hover and self.time - when < DOUBLE_CLICK and not self._double
            self._last_press = self.time, self.mouse_px, self.hover

    def finish(self) -> bool:
        """End the top scene's frame. True if Esc is left over for it."""
        memory, key = self.memory, self.key
        memory.spots, memory.claimed, memory.settled = self._spots, self._claimed, True
        spot = memory.spot(memory.focus)
        if key in DIRECTIONS or key in ("tab", "shift+tab"):
            seen = self.ring or self.typing or memory.focus == memory.state.get("primary")
            if seen or spot is None or key not in DIRECTIONS:  # otherwise the first arrow only shows the focus
                memory.move(key)
            self.ring = True
        elif key == "escape":
            if not (spot and self.ring and spot.kind != "area" and memory.claimed & {*DIRECTIONS, "enter"}):
                return True
            self.ring, memory.focus = False, None  # the arrows go back to the scene
        return False

    def forget_input(self) -> None:
        if self._up:
            self._grabbed, self._button = None, 0
        self.key = self.hotkey = None
        self.typed, self.wheel, self._moved, self._down, self._up = "", 0.0, (0, 0), 0, 0

    def let_go(self) -> None:
        """The top scene has changed under the mouse."""
        self._grabbed, self._button, self._last_press = None, 0, (-1.0, NOWHERE, None)
