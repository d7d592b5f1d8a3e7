"""Gamepads: each keeps a number while it is plugged in, and its presses arrive as PAD events."""

from contextlib import suppress
from itertools import count

import pygame
from pygame._sdl2 import controller

PAD = pygame.event.custom_type()
"""Has `pad`, from 0, and `button`. The left stick gives the same four directions as the d-pad."""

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
EVENTS = (
    pygame.CONTROLLERDEVICEADDED,
    pygame.CONTROLLERDEVICEREMOVED,
    pygame.CONTROLLERBUTTONDOWN,
    pygame.CONTROLLERAXISMOTION,
)


class Pads:
    def __init__(self) -> None:
        self._numbers: dict[int, int] = {}  # by SDL's instance id
        self._open: dict[int, controller.Controller] = {}
        self._pushed: dict[tuple[int, int], str] = {}
        with suppress(pygame.error):
            controller.init()

    @property
    def count(self) -> int:
        return len(self._numbers)

    def translate(self, event: pygame.Event) -> pygame.Event | None:
        """Take one of EVENTS, and give the PAD event that it amounts to, if any."""
        button = None
        if event.type == pygame.CONTROLLERDEVICEADDED:
            self._plug_in(event.device_index)
        elif event.type == pygame.CONTROLLERDEVICEREMOVED:
            self._numbers.pop(event.instance_id, None)
            self._open.pop(event.instance_id, None)
        elif event.type == pygame.CONTROLLERBUTTONDOWN:
            button = BUTTONS.get(event.button)
        elif event.axis in AXES:
            button = self._tilt((event.instance_id, event.axis), event.value)
        return pygame.Event(PAD, pad=self._number(event.instance_id), button=button) if button else None

    def _plug_in(self, index: int) -> None:
        with suppress(RuntimeError):  # it was pulled out again at once
            pad = controller.Controller(index)
            instance = pad.as_joystick().get_instance_id()
            self._open[instance] = pad
            self._number(instance)

    def _number(self, instance: int) -> int:
        """The lowest free one, so that a pad that is plugged in again has its old number."""
        if instance not in self._numbers:
            self._numbers[instance] = next(number for number in count() if number not in self._numbers.values())
        return self._numbers[instance]

    def _tilt(self, axis: tuple[int, int], value: int) -> str | None:
        direction = AXES[axis[1]][value > 0]
        if abs(value) < RELEASED:
            self._pushed.pop(axis, None)
        elif abs(value) > PUSHED and self._pushed.get(axis) != direction:
            self._pushed[axis] = direction
            return direction
        return None
