"""Keys by their place on the keyboard, rebinding, and gamepads."""

import re
from types import SimpleNamespace

import pygame
import pytest

from game.ui.screens.menu.settings import SettingsScene
from game.ui.shell.keys import EXPLAIN, FULL_SCREEN, SCANCODES, KeyAction, Keys, every_action
from game.ui.shell.pads import Pads
from tests.ui.driver import Driver


def pressing(place, prints, mod=0):
    return pygame.Event(pygame.KEYDOWN, scancode=SCANCODES[place], key=ord(prints), mod=mod)


def on(key):
    return KeyAction("test", "Test", (key,), "Test", "Test")


def test_the_names_of_keys_are_sdl_s_scancodes():
    for name, sdl in {"q": "Q", "0": "0", ";": "SEMICOLON", "f12": "F12", "up": "UP", "kp.": "KP_PERIOD"}.items():
        assert SCANCODES[name] == getattr(pygame, f"KSCAN_{sdl}")


@pytest.mark.parametrize("prints", ["q", "a", "й"])
def test_a_key_is_its_place_whatever_it_prints(prints):
    assert Keys({}).matches(pressing("q", prints), on("q"))
    assert not Keys({}).matches(pressing("q", prints), on("a"))


def test_shortcuts_and_digits_work_on_azerty_and_cyrillic():
    keys = Keys({})
    assert keys.matches(pressing("w", "z", pygame.KMOD_LCTRL), on("ctrl+z"))
    assert keys.matches(pressing("z", "я", pygame.KMOD_LCTRL), on("ctrl+z"))
    assert keys.matches(pressing("1", "&", pygame.KMOD_LSHIFT), on("1"))
    assert not keys.matches(pressing("z", "z", pygame.KMOD_LCTRL), on("z"))


def test_no_two_actions_start_on_one_key():
    keys, actions = Keys({}), every_action()
    assert [
        (action.id, key) for action in actions for key in action.defaults if keys.conflicts(action, key, actions)
    ] == []


def test_taking_another_action_s_key_swaps_them_and_is_kept():
    d = Driver(SettingsScene)
    d.click(EXPLAIN.id)
    d.press("tab", "f11")
    assert d.sees("is now on F1")
    assert not d.app.settings.full_screen
    d = Driver(SettingsScene)
    assert (d.app.keys.cap(EXPLAIN), d.app.keys.cap(FULL_SCREEN)) == ("F11", "F1")
    d.click("Restore all keys")
    d.click("Restore")
    assert Driver(SettingsScene).app.keys.cap(EXPLAIN) == "F1"


def test_no_rebinding_leaves_a_conflict():
    keys, actions = Keys({}), every_action()
    for action, other in zip(actions[::3], actions[::-2], strict=False):
        keys.rebind(action, key := (keys.bound(other) or ("f9",))[0])
        assert keys.bound(action)[0] == key
    assert not [action for action in actions for key in keys.bound(action) if keys.conflicts(action, key, actions)]


def test_pads_keep_their_numbers_when_one_is_plugged_in_again():
    pads = Pads()

    def press(instance):
        event = pygame.Event(pygame.CONTROLLERBUTTONDOWN, instance_id=instance, button=pygame.CONTROLLER_BUTTON_X)
        return pads.translate(event).pad

    assert [press(7), press(9)] == [0, 1]
    pads.translate(pygame.Event(pygame.CONTROLLERDEVICEREMOVED, instance_id=7))
    assert [pads.count, press(9), press(12)] == [1, 1, 0]


def test_a_stick_presses_once_for_each_push():
    pads, axis = Pads(), pygame.CONTROLLER_AXIS_LEFTY
    tilts = (5000, 25000, 19000, 32000, 0, 30000, -30000)
    events = [
        pads.translate(pygame.Event(pygame.CONTROLLERAXISMOTION, instance_id=1, axis=axis, value=v)) for v in tilts
    ]
    assert [event.button for event in events if event] == ["down", "down", "up"]


def test_every_action_on_a_function_key_has_another_key():
    assert [each.id for each in every_action() if all(re.search(r"f\d+$", key) for key in each.defaults)] == []
    d = Driver()
    d.press("alt+enter", "ctrl+g")
    assert d.app.settings.full_screen and d.app.magnifier.on


def test_a_second_default_gives_way_to_a_stored_binding():
    actions = {action.id: action for action in every_action()}
    keys = Keys({"battle.hint": ["ctrl+t"], "battle.pause": ["ctrl+e"], "editor.next": ["ctrl+b"]})
    assert keys.bound(EXPLAIN) == ("f1",) and keys.bound(actions["editor.return"]) == ("f5", "f6")
    assert keys.bound(actions["duel.pause"]) == ("f10", "ctrl+b")  # the editor is another screen
    assert keys.matches(pressing("t", "t", pygame.KMOD_LCTRL), actions["battle.hint"])


@pytest.mark.parametrize(("system", "caps"), [("darwin", "Cmd+Shift+Z Opt+Enter"), ("win32", "Ctrl+Shift+Z Alt+Enter")])
def test_modifiers_are_shown_as_the_system_prints_them(system, caps, monkeypatch):
    monkeypatch.setattr("game.ui.shell.keys.sys", SimpleNamespace(platform=system))
    assert " ".join(map(Keys({}).cap_of, ("ctrl+shift+z", "alt+enter"))) == caps


@pytest.mark.parametrize("held", [pygame.KMOD_LGUI, pygame.KMOD_RCTRL, pygame.KMOD_LSHIFT, 0])
def test_cmd_ctrl_and_shift_each_make_a_click_add(held):
    d = Driver()
    d.post(pygame.KEYDOWN, scancode=0, key=0, mod=held)
    d.settle()
    assert d.ui.input.adding == bool(held)
