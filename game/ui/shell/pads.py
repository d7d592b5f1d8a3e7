"""Gamepads: each keeps a number while it is plugged in, and its presses arrive as PAD events."""

from contextlib import suppress
from itertools import count

import pygame
from pygame._sdl2 import controller

from game.ui.shell import sdl

PAD = pygame.event.custom_type()
"""Has `pad`, from 0, `button` and `repeat`. The left stick gives the same four directions as the d-pad.

The face buttons are named for their places on an Xbox pad: `a` is the lowest, whatever is printed on it.
"""

BUTTONS = {
    pygame.CONTROLLER_BUTTON_A: "a",
    pygame.CONTROLLER_BUTTON_B: "b",
    pygame.CONTROLLER_BUTTON_X: "x",
    pygame.CONTROLLER_BUTTON_Y: "y",
    pygame.CONTROLLER_BUTTON_BACK: "back",
    pygame.CONTROLLER_BUTTON_START: "start",
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: "lb",
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: "rb",
    pygame.CONTROLLER_BUTTON_DPAD_UP: "up",
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: "down",
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: "left",
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: "right",
}
AXES = {
    pygame.CONTROLLER_AXIS_LEFTX: ("left", "right"),
    pygame.CONTROLLER_AXIS_LEFTY: ("up", "down"),
    pygame.CONTROLLER_AXIS_TRIGGERLEFT: ("lt", "lt"),
    pygame.CONTROLLER_AXIS_TRIGGERRIGHT: ("rt", "rt"),
}
PUSHED, RELEASED = 20000, 10000  # of 32767; the gap keeps a trembling stick from repeating
REPEATING = ("up", "down", "left", "right")
REPEAT_DELAY, REPEAT_GAP = 0.35, 0.09  # seconds
IN_USE_SECONDS = 300  # after a press
_NINTENDO_LABELS = {"a": "b", "b": "a", "x": "y", "y": "x"}
EVENTS = (
    pygame.CONTROLLERDEVICEADDED,
    pygame.CONTROLLERDEVICEREMOVED,
    pygame.CONTROLLERBUTTONDOWN,
    pygame.CONTROLLERBUTTONUP,
    pygame.CONTROLLERAXISMOTION,
)


class Pads:
    def __init__(self) -> None:
        self._numbers: dict[int, int] = {}  # by SDL's instance id
        self._open: dict[int, controller.Controller] = {}
        self._pushed: dict[tuple[int, int], str] = {}
        self._held: dict[int, tuple[str, float]] = {}  # by instance id: a direction, and when it next repeats
        self._nintendo: set[int] = set()  # pad numbers
        self._last_press: float | None = None
        with suppress(pygame.error):
            controller.init()

    @property
    def count(self) -> int:
        return len(self._numbers)

    @property
    def held(self) -> bool:
        """Whether a direction is held on any pad."""
        return bool(self._held)

    def in_use(self, now: float) -> bool:
        return self._last_press is not None and now - self._last_press < IN_USE_SECONDS

    def label(self, button: str, pad: int = 0) -> str:
        """What that pad prints on the button."""
        return (_NINTENDO_LABELS.get(button, button) if pad in self._nintendo else button).upper()

    def translate(self, event: pygame.Event, now: float = 0.0) -> pygame.Event | None:
        """Take one of EVENTS, and give the PAD event that it amounts to, if any."""
        button = None
        if event.type == pygame.CONTROLLERDEVICEADDED:
            self._plug_in(event.device_index)
        elif event.type == pygame.CONTROLLERDEVICEREMOVED:
            self._nintendo.discard(self._numbers.pop(event.instance_id, -1))
            self._held.pop(event.instance_id, None)
            self._open.pop(event.instance_id, None)
        elif event.type == pygame.CONTROLLERBUTTONDOWN:
            button = BUTTONS.get(event.button)
        elif event.type == pygame.CONTROLLERBUTTONUP:
            self._let_go(event.instance_id, BUTTONS.get(event.button))
        elif event.axis in AXES:
            button = self._tilt((event.instance_id, event.axis), event.value)
        if button is None:
            return None
        self._last_press = now
        if button in REPEATING:
            self._held[event.instance_id] = button, now + REPEAT_DELAY
        return pygame.Event(PAD, pad=self._number(event.instance_id), button=button, repeat=False)

    def repeats(self, now: float) -> list[pygame.Event]:
        """A PAD event for each held direction whose time has come. Of two held on one pad, the later repeats."""
        due = {instance: button for instance, (button, when) in self._held.items() if when <= now}
        self._held.update({instance: (button, now + REPEAT_GAP) for instance, button in due.items()})
        return [pygame.Event(PAD, pad=self._number(each), button=button, repeat=True) for each, button in due.items()]

    def release(self) -> None:
        """Stop all repeats, as when the window loses the focus."""
        self._held.clear()

    def _let_go(self, instance: int, button: str | None) -> None:
        if instance in self._held and self._held[instance][0] == button:
            del self._held[instance]

    def _plug_in(self, index: int) -> None:
        with suppress(RuntimeError):  # it was pulled out again at once
            pad = controller.Controller(index)
            instance = pad.as_joystick().get_instance_id()
            self._open[instance] = pad
            number = self._number(instance)
            if sdl.is_nintendo(index):
                self._nintendo.add(number)

    def _number(self, instance: int) -> int:
        """The lowest free one, so that a pad that is plugged in again has its old number."""
        if instance not in self._numbers:
            self._numbers[instance] = next(number for number in count() if number not in self._numbers.values())
        return self._numbers[instance]

    def _tilt(self, axis: tuple[int, int], value: int) -> str | None:
        direction = AXES[axis[1]][value > 0]
        if abs(value) < RELEASED:
            self._let_go(axis[0], self._pushed.pop(axis, None))
        elif abs(value) > PUSHED and self._pushed.get(axis) != direction:
            self._pushed[axis] = direction
            return direction
        return None
