"""The settings file and its screen."""

import json
import shutil

import pytest

from game.files import settings
from game.files.settings import Settings
from game.ui.screens.menu.settings import SettingsScene
from tests.paths import FIXTURES
from tests.ui.driver import Driver


def test_format_1_opens():
    shutil.copy(FIXTURES / "format-1/settings.json", settings.path())
    assert settings.load() == Settings(0.8, True, 2.0, True, 0.35, {"explain": ["ctrl+h"]}, True, ambience=0.35)


def test_changes_hold_at_once_and_at_the_next_start():
    d = Driver(SettingsScene)
    for name in ("80%", "2×", "Reduced motion", "Volume"):
        d.click(name)
    assert d.ui.rect.size == (1600, 900)
    assert settings.load() == Settings(0.8, False, 2.0, True, 0.5, lessons_offered=True)
    d.click("Restore these defaults")
    assert settings.load() == Settings(lessons_offered=True)


def test_a_newer_file_is_named_and_left_untouched():
    settings.path().write_text(newer := '{"kind": "settings", "format": 99, "data": {}}')
    d = Driver(SettingsScene)
    d.click("Reduced motion")
    assert d.sees("newer version") and d.app.settings.reduced_motion
    assert settings.path().read_text() == newer


@pytest.mark.parametrize("text", ["", '{"kind": "settings", "form', '{"kind": "settings", "format": 1, "data": 3}'])
def test_a_damaged_file_does_not_stop_the_game(text):
    settings.path().write_text(text)
    assert Driver(SettingsScene).sees("Using the default settings")


def test_values_out_of_range_and_unknown_keys_do_no_harm():
    data = {"ui_scale": 0, "volume": 9, "keys": {"explain": ["", "no+such"], "full-screen": [], "gone": ["q"]}}
    settings.path().write_text(json.dumps({"kind": "settings", "format": 1, "data": data}))
    d = Driver(SettingsScene)
    assert (d.app.settings.ui_scale, d.app.settings.volume) == (0.6, 1)
    assert d.sees("none")


def test_a_folder_that_cannot_be_written_gives_a_message(home, monkeypatch):
    (home / "file").touch()
    monkeypatch.setenv("ATBAY_HOME", str(home / "file" / "folder"))
    d = Driver(SettingsScene)
    d.click("Reduced motion")
    assert d.sees("were not saved") and d.app.settings.reduced_motion


def test_the_magnifier_doubles_the_screen_and_clicks_land_where_they_seem_to():
    d = Driver(SettingsScene)
    window, button = d.app.display.window.get_surface(), d.find("100%")
    d.move(button.center)
    beside = button.right + 6, button.centery
    lit = window.get_at((button.right - 8, button.centery))
    assert window.get_at(beside) != lit
    d.press("f2")
    assert max(abs(a - b) for a, b in zip(window.get_at(beside), lit, strict=True)) < 40
    d.click("Magnifier")
    assert d.ui.surface is window


def test_keys_are_listed_in_one_order_whatever_was_opened_first():
    groups = list(dict.fromkeys(action.group for action in Driver(SettingsScene).scene.actions))
    assert groups[:2] == ["Everywhere", "Battle"]
