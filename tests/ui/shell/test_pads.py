"""Gamepads: held directions, and the letters on Nintendo's buttons."""

from types import SimpleNamespace

import pygame
import pytest

from game.ui.screens.duel.devices import Devices
from game.ui.screens.duel.keys import PAD_BUTTONS
from game.ui.shell import pads, sdl
from game.ui.shell.scene import Scene
from tests.ui.driver import Driver

DOWN = {"instance_id": 1, "button": pygame.CONTROLLER_BUTTON_DPAD_DOWN}
STICK = {"instance_id": 1, "axis": pygame.CONTROLLER_AXIS_LEFTY}


class Listening(Scene):
    def __init__(self, app):
        super().__init__(app)
        self.heard = []

    def handle(self, event):
        if event.type == pads.PAD:
            self.heard.append((event.button, event.repeat))
        return True


@pytest.mark.parametrize(
    ("press", "release"),
    [
        ((pygame.CONTROLLERBUTTONDOWN, DOWN), (pygame.CONTROLLERBUTTONUP, DOWN)),
        ((pygame.CONTROLLERBUTTONDOWN, DOWN), (pygame.CONTROLLERDEVICEREMOVED, {"instance_id": 1})),
        ((pygame.CONTROLLERBUTTONDOWN, DOWN), (pygame.WINDOWFOCUSLOST, {})),
        ((pygame.CONTROLLERAXISMOTION, STICK | {"value": 30000}), (pygame.CONTROLLERAXISMOTION, STICK | {"value": 0})),
    ],
)
def test_a_held_direction_repeats_after_a_pause_until_it_is_let_go(press, release):
    d = Driver(Listening)
    d.post(press[0], **press[1])
    d.wait(0.4)
    assert d.scene.heard == [("down", False)]
    d.wait(0.3)
    d.post(release[0], **release[1])
    d.wait(1)
    assert d.scene.heard == [("down", False), ("down", True), ("down", True), ("down", True)]


def test_a_held_face_button_does_not_repeat():
    d = Driver(Listening)
    d.post(pygame.CONTROLLERBUTTONDOWN, instance_id=1, button=pygame.CONTROLLER_BUTTON_A)
    d.wait(1)
    assert d.scene.heard == [("a", False)]


def test_a_held_d_pad_walks_down_a_menu():
    d = Driver()
    d.post(pygame.CONTROLLERBUTTONDOWN, **DOWN)
    visited = set()
    for _ in range(8):
        d.wait(0.1)
        visited.add(d.ui.input.focused)
    assert len(visited) >= 4


def test_each_duellist_is_shown_the_letters_of_his_own_pad(monkeypatch):
    d = Driver()
    assert not sdl.is_nintendo(99)

    def controller(index):
        return SimpleNamespace(as_joystick=lambda: SimpleNamespace(get_instance_id=lambda: 50 + index))

    monkeypatch.setattr(pads.controller, "Controller", controller)
    monkeypatch.setattr(sdl, "is_nintendo", lambda index: index == 1)
    for index in (0, 1):
        d.post(pygame.CONTROLLERDEVICEADDED, device_index=index)
    d.settle()
    devices = Devices(d.app, ["red", "blue"])
    caps = {side: "".join(devices.cap(side, PAD_BUTTONS[button]) for button in "abxy") for side in ("red", "blue")}
    assert caps == {"red": "ABXY", "blue": "BAYX"}
