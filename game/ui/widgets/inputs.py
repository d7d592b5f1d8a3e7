"""One frame's input, and which widget gets it."""

import re
from dataclasses import dataclass

import pygame
from pygame import Event, Rect

from game.ui.shell.keys import MODIFIERS, KeyAction, Keys, chord_of
from game.ui.shell.pads import PAD
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.focus import DIRECTIONS, Memory, Spot
from game.ui.widgets.wheel import Wheel

PAD_KEYS = {"a": "enter", "b": "escape", "lb": "shift+tab", "rb": "tab"} | {way: way for way in DIRECTIONS}
COMMANDS = re.compile(r"ctrl\+(shift\+)?(?![acvx])[a-z]|(shift\+)?f\d+")  # keys that mean nothing to a text field
DOUBLE_CLICK = 0.4
SLIDE = 32  # units by which one notch pans a map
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
    wheel: float = 0  # notches to zoom in by
    slide: tuple[float, float] = (0, 0)  # pixels to pan by, from the wheel or a trackpad
    focused: bool = False  # it shows the focus ring


class Input:
    """Collects events, and hands each to the widget under the mouse, the focused one, or a scene's shortcut."""

    def __init__(self, canvas: Canvas, keys: Keys) -> None:
        self.canvas, self.keys = canvas, keys
        self.time = 0.0
        self.memory = Memory()
        self.live = True  # False while a scene under an overlay is drawn
        self.animating = False
        self.focus_visible = False  # the keyboard or a pad is in use, so the focus ring is drawn
        self.mods = 0
        self.density = 1.0  # pixels to one of the points in which the system gives the mouse's position
        self.mouse_px: tuple[int, int] = NOWHERE
        self.hover: str | None = None  # the id of the widget under the mouse
        self.pane: str | None = None  # the id of the scrolling pane being drawn
        self.key: str | None = None  # for the focused control, and then for moving the focus
        self.hotkey: Event | None = None  # for the scene's actions
        self.typed = ""
        self.wheel = Wheel()
        self._moved = (0, 0)
        self._button_down = self._button_up = self._button = 0
        self.grabbed: str | None = None  # the id of the widget on which the held mouse button went down
        self._last_press: tuple[float, tuple[int, int], str | None] = (-1.0, NOWHERE, None)
        self._double = False
        self.spots: list[Spot] = []
        self.claimed_keys: set[str] = set()
        self._id_counts: dict[str, int] = {}

    @property
    def mouse(self) -> tuple[float, float]:
        return self.canvas.units(self.mouse_px)

    @property
    def focused(self) -> str | None:
        return self.memory.focus

    @property
    def pointed_at(self) -> str | None:
        """The id of the focused widget if the focus is visible, otherwise of the one under the mouse."""
        return None if not self.live else self.memory.focus if self.focus_visible else self.hover

    @property
    def typing(self) -> bool:
        spot = self.memory.spot(self.memory.focus)
        return spot is not None and spot.kind == "field"

    @property
    def dragging(self) -> bool:
        return bool(self._button)

    @property
    def adding(self) -> bool:
        """Whether a click adds to the selection: Shift, Ctrl or Cmd is down."""
        return bool(self.mods & (MODIFIERS["shift"] | MODIFIERS["ctrl"]))

    def points(self, pixels: tuple[int, int]) -> tuple[int, int]:
        """A position or size on the surface, as the system measures it."""
        return round(pixels[0] / self.density), round(pixels[1] / self.density)

    def focus(self, id: str) -> None:
        self.memory.focus, self.memory.reveal = id, True

    def blur(self) -> None:
        self.memory.focus = None

    def animate(self) -> None:
        """Something is moving: draw the next frame soon."""
        self.animating = True

    def track(self, event: Event) -> None:
        """Update the mouse position and modifier keys. Call for every event, even one that the scene handles."""
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            x, y = (int(along * self.density) for along in event.pos)
            if self._button and self.mouse_px != NOWHERE:
                self._moved = self._moved[0] + x - self.mouse_px[0], self._moved[1] + y - self.mouse_px[1]
            self.focus_visible &= event.type == pygame.MOUSEMOTION and (x, y) == self.mouse_px
            self.mouse_px = x, y
            if event.type == pygame.MOUSEBUTTONUP and event.button == self._button:
                self._button_up = event.button
        elif event.type in (pygame.KEYDOWN, pygame.KEYUP):
            self.mods = getattr(event, "mod", 0)
        elif event.type == pygame.WINDOWLEAVE and not self._button:
            self.mouse_px = NOWHERE

    def feed(self, event: Event) -> None:
        """Take an event that the scene has left for the widgets."""
        if event.type == pygame.MOUSEBUTTONDOWN and event.button <= 3:
            self._button_down = self._button = event.button
        elif event.type == pygame.MOUSEWHEEL:
            self.wheel.feed(event, self.mods, self.time)
        elif event.type == pygame.TEXTINPUT:
            self.typed += event.text
        elif event.type in (pygame.KEYDOWN, PAD):
            self._route(event, PAD_KEYS.get(event.button) if event.type == PAD else chord_of(event))

    def _route(self, event: Event, key: str | None) -> None:
        """The scene's shortcuts get the keys they claimed, except those needed for typing or by a focused control."""
        spot = self.memory.spot(self.memory.focus)
        on_control = self.focus_visible and spot is not None and spot.kind != "area"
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
        self.claimed_keys.update(self.keys.bound(action), [f"pad {action.pad}"])
        event = self.hotkey
        if event is None or not self.keys.matches(event, action):
            return False
        self.hotkey = self.key = None
        return repeat or not getattr(event, "repeat", False)

    def take_key(self, pointer: Pointer, *keys: str) -> str | None:
        """Use up this frame's key, if the widget has the focus and the key is one of these."""
        if not self.live or self.memory.focus != pointer.id or self.key not in keys:
            return None
        key, self.key, self.hotkey, self.focus_visible = self.key, None, None, True
        return key

    def activated(self, pointer: Pointer) -> bool:
        """Whether it was clicked, or got Enter or Space. A control focused only by a click ignores those keys."""
        focused_by_click = not self.focus_visible and self.memory.state.get("clicked") == pointer.id
        if pointer.pressed:
            self.memory.state["clicked"] = pointer.id
        repeated = getattr(self.hotkey, "repeat", False)
        return pointer.clicked or (
            not focused_by_click and bool(self.take_key(pointer, "enter", "space")) and not repeated
        )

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
        """Register the rectangle as a widget, above those registered earlier, and return its input."""
        count = self._id_counts[id] = self._id_counts.get(id, 0) + 1
        id = id if count == 1 else f"{id}#{count}"
        pointer, memory = Pointer(id), self.memory
        if not self.live:
            return pointer
        place = self.canvas.px(rect)
        self.spots.append(
            Spot(id, label, place, place.clip(self.canvas.surface.get_clip()), kind, focusable, self.pane)
        )
        if autofocus and not memory.drawn_before and memory.focus is None:
            memory.focus = id
        if self.hover == id:
            pointer.hovered = self.grabbed in (None, id)
            across, up = self.wheel.turned
            if self.wheel.pans:
                pointer.slide = -across * SLIDE * self.canvas.scale, up * SLIDE * self.canvas.scale
            else:
                pointer.wheel = up
        if self.grabbed == id:
            pointer.button, pointer.drag = self._button, self._moved
            pointer.pressed, pointer.released, pointer.held = (
                bool(self._button_down),
                bool(self._button_up),
                not self._button_up,
            )
            pointer.clicked = self._button_up == 1 and pointer.hovered
            pointer.right_clicked = self._button_up == 3 and pointer.hovered
            pointer.double = pointer.clicked and self._double
        pointer.focused = self.focus_visible and memory.focus == id
        return pointer

    def block(self, rect: Rect) -> None:
        """Keep the mouse from what has been drawn under the rectangle."""
        self.area(rect, "block", kind="block")

    def begin(self, memory: Memory, live: bool) -> None:
        """Start drawing one scene."""
        self.memory, self.live, self.pane = memory, live, None
        self.spots, self.claimed_keys, self._id_counts = [], set(), {}
        if not live:
            return
        self.wheel.glide(self.time)
        self.animating |= self.wheel.gliding
        under = next((spot for spot in reversed(memory.spots) if spot.visible.collidepoint(self.mouse_px)), None)
        self.hover = under.id if under else None
        if self._button_down:
            self.grabbed = self.hover
            memory.focus = under.id if under and under.focusable else None
            when, (x, y), what = self._last_press
            near = abs(x - self.mouse_px[0]) + abs(y - self.mouse_px[1]) < 8 * self.canvas.scale
            self._double = near and what == self.hover and self.time - when < DOUBLE_CLICK and not self._double
            self._last_press = self.time, self.mouse_px, self.hover

    def finish(self) -> bool:
        """End the top scene's frame. Returns True if Esc was pressed and no widget used it."""
        memory, key = self.memory, self.key
        memory.spots, memory.claimed, memory.drawn_before = self.spots, self.claimed_keys, True
        spot = memory.spot(memory.focus)
        if key in DIRECTIONS or key in ("tab", "shift+tab"):
            seen = self.focus_visible or self.typing or memory.focus == memory.state.get("primary")
            if seen or spot is None or key not in DIRECTIONS:  # otherwise the first arrow only shows the focus
                memory.move(key)
            self.focus_visible = True
        elif key == "escape":
            if not (spot and self.focus_visible and spot.kind != "area" and memory.claimed & {*DIRECTIONS, "enter"}):
                return True
            self.focus_visible, memory.focus = False, None  # the arrows go back to the scene
        return False

    def clear(self) -> None:
        """Drop this frame's input."""
        if self._button_up:
            self.grabbed, self._button = None, 0
        self.key = self.hotkey = None
        self.typed, self._moved, self._button_down, self._button_up = "", (0, 0), 0, 0
        self.wheel.turned.update(0, 0)

    def release_mouse(self) -> None:
        """Cancel any press or drag, because the top scene has changed."""
        self.grabbed, self._button, self._last_press = None, 0, (-1.0, NOWHERE, None)
        self.wheel.stop()
