"""The main menu."""

import pytest

from game.files import levels, storage
from game.modes.battle.session import Session
from game.ui.screens.menu.scene import MenuScene
from tests.ui.driver import Driver


def test_the_lessons_are_offered_once():
    d = Driver(first_launch=True)
    assert d.sees("Start the lessons")
    d.click("Not now")
    assert d.sees("Mike Sellers") and d.sees("Kiz")
    assert isinstance(Driver(first_launch=True).scene, MenuScene)


def test_continue_is_there_only_for_a_save_that_opens():
    storage.write_atomic(storage.folder("saves") / "broken.save.json", "{")
    assert not Driver().sees("Continue")
    Session(levels.load("postern"), {"red": "human", "blue": "recruit"}, seed=1).save()
    d = Driver()
    d.press("enter")
    assert d.scene.session.level.name == "The Postern"


def test_escape_asks_before_leaving():
    d = Driver()
    d.press("escape", "escape")
    assert d.app.running
    d.press("escape", "enter")
    assert not d.app.running


@pytest.mark.parametrize("size", [(1280, 720), (3840, 2160)])
def test_nothing_is_cut_or_overlaps(size):
    d = Driver(size=size)
    for name in ("Settings", "Back", "Armoury", "Glossary"):
        d.click(name)
        assert d.audit() == []
