"""Each widget, by mouse, keyboard and gamepad."""

from dataclasses import replace

import pygame
import pytest

from game.ui.widgets import Series
from tests.drawn import RULES
from tests.ui.driver import Driver
from tests.ui.sampler import FIGHT, Sampler


@pytest.fixture
def d():
    return Driver(Sampler)


def tab_to(d, id):
    for _ in range(40):
        d.press("tab")
        if d.ui.input.focused == id:
            return
    raise AssertionError(f"Tab never reaches {id}")


def test_the_mouse_alone_works_every_control(d):
    for name in ("Fend", "Armour", "Open", "Rules", "count:+", "weapon", "halberd", "Row 2", "Button 19"):
        d.click(name)
    track = d.find("share")
    d.drag(track.center, (track.right + 200, 0))
    d.double_click("Row 3")
    s = d.scene
    assert (s.pressed, s.on, s.ground, s.tab, s.count) == (["fend", 19], True, "Open", "Rules", 4)
    assert (s.weapon, s.share, s.row, s.opened) == ("halberd", 1, 3, [3])


def test_the_keyboard_alone_works_every_control(d):
    tab_to(d, "Strike")
    d.press("right", "enter")
    tab_to(d, "Armour")
    d.press("enter", "down", "right", "down", "right", "right", "down", "left", "down", "left", "down")
    d.press("enter", "up", "enter")
    tab_to(d, "rows")
    d.press("end", "up", "enter")
    assert d.sees("Row 98")
    tab_to(d, "Button 19")
    assert d.sees("Button 19")
    s = d.scene
    assert (s.pressed, s.on, s.ground, s.tab, s.count) == (["fend"], True, "Restricted", "Rules", 2)
    assert (s.share, s.weapon, s.opened) == (0.45, "halberd", [98])


def test_a_gamepad_moves_presses_and_goes_back(d):
    scene = d.scene
    for button in ("rb", "rb", "rb", "a", "start", "b"):
        d.pad(button)
    assert scene.pressed == ["strike", "fight"]
    assert d.scene is not scene


def test_a_disabled_button_gives_its_reason_and_does_nothing(d):
    d.click("Shield rush")
    d.hover("Shield rush")
    assert d.sees("Get nearer")
    assert (d.scene.pressed, d.sounds) == ([], ["refuse"])


def test_a_press_that_slides_off_a_button_is_no_click(d):
    d.drag(d.find("Strike").center, d.find("Fend").center)
    assert d.scene.pressed == []


def test_a_held_hotkey_fires_once_and_not_the_button_last_clicked(d):
    d.click("Fend")
    for _ in range(3):
        d.key(pygame.KEYDOWN, FIGHT)
    d.key(pygame.KEYUP, FIGHT)
    d.press("enter")
    assert d.scene.pressed == ["fend", "fight"]


def test_clicks_that_arrive_in_one_frame_are_all_taken(d):
    for name in ("Strike", "Fend", "Strike"):
        for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            d.post(kind, pos=d.find(name).center, button=1)
    d.settle()
    assert d.scene.pressed == ["strike", "fend", "strike"]


def test_a_field_edits_any_script_and_keeps_hotkeys_from_the_scene(d):
    d.click("name")
    d.type("Ярослав\x00漢字 x")
    d.press("space", "backspace", "backspace", "ctrl+left", "shift+end")
    d.type("the Bold")
    assert (d.scene.name, d.scene.pressed) == ("Ярослав the Bold", [])
    d.type("!" * 100)
    assert len(d.scene.name) == 40
    d.press("ctrl+a", "delete", "escape")
    assert (d.scene.name, d.ui.input.typing) == ("", False)


def test_a_field_of_many_lines_moves_between_them(d):
    d.click("briefing")
    d.type("one")
    d.press("enter")
    d.type("two")
    d.press("home", "up")
    d.type(">")
    assert d.scene.briefing == ">one\ntwo"


def test_a_dialog_keeps_input_from_the_scene_under_it(d):
    scene, fend, answers = d.scene, d.find("Fend").center, []
    d.app.confirm("Sure?", "Quite sure?", lambda: answers.append("yes"))
    d.settle()
    d.click_at(fend)
    d.press("escape")
    assert (scene.pressed, answers, d.scene) == ([], [], scene)
    d.app.prompt("Name", "", "old", answers.append)
    d.settle()
    d.type("new")
    d.press("enter")
    assert (answers, d.scene) == (["new"], scene)


def test_a_term_is_explained_by_the_rules_of_the_scene(d, monkeypatch):
    rules = replace(RULES, numbers=replace(RULES.numbers, ready=13))
    monkeypatch.setattr(Sampler, "ruleset", rules)
    d.press("f1")
    seen = []
    for _ in range(len(d.ui.tips.offered)):
        seen.append(d.sees("A Speed total of 13 or more"))
        d.press("tab")
    assert any(seen)


def test_terms_explain_themselves_by_hover_and_by_keyboard(d):
    d.hover("inside")
    assert d.sees("Past the point of the longer weapon")
    d.move((0, 0))
    d.press("f1")
    seen = set()
    for _ in range(len(d.ui.tips.offered)):
        seen.update(d.texts())
        d.press("tab")
    assert {"At bay", "Ready", "Close", "Ground"} <= seen
    d.press("escape")
    assert isinstance(d.scene, Sampler)


@pytest.mark.parametrize("size", [(1280, 720), (1366, 768), (1280, 1024), (3840, 2160)])
def test_the_canvas_fits_any_window_and_clicks_land(d, size):
    d.resize(size)
    assert d.ui.rect.w >= 1280 and d.ui.rect.h >= 720
    d.click("Fend")
    assert (d.scene.pressed, d.audit()) == (["fend"], [])


def test_the_first_arrow_moves_off_a_dialog_s_gold_button(d):
    answers = []
    d.app.ask("Paused", "", [("Fight on", None), ("Leave", lambda: answers.append("leave"))])
    d.settle()
    d.press("right", "enter")
    assert answers == ["leave"]


def test_a_chart_never_reads_off_a_near_thing_as_certain(d):
    curves = [Series([(0, 0.998), (1, 0.998)], name="Red"), Series([(0, 0.002), (1, 0.002)], name="Blue")]
    d.scene.draw = lambda ui: ui.chart(pygame.Rect(0, 0, 600, 400), curves)
    d.hover((300, 200))
    assert d.sees("Red >99%")
    assert d.sees("Blue <1%")
