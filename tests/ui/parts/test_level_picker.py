"""The level picker, on the screens that share it."""

from dataclasses import replace

from game.files import levels, storage
from game.ui.screens.skirmish.custom import CustomSkirmishScene
from game.ui.screens.skirmish.scene import SkirmishScene
from tests.ui.driver import Driver


def test_a_faulty_level_is_listed_with_its_fault_and_cannot_be_fought():
    storage.write_atomic(storage.folder("levels") / "broken.toml", "name = Broken")
    d = Driver(SkirmishScene)
    d.press("end", "enter")
    assert isinstance(d.scene, SkirmishScene)
    assert d.sees("Your level · has faults") and d.sees("line 1")


def test_the_dropdown_offers_only_playable_levels_and_changes_the_map():
    storage.write_atomic(storage.folder("levels") / "broken.toml", "name = Broken")
    d = Driver(CustomSkirmishScene)
    d.click("A level")
    d.click("level")
    options = d.scene.options
    assert "broken" not in [option.level.name for option in options]
    d.press("down", "enter")
    d.step(2)
    assert d.scene.level.map == options[1].level.map != options[0].level.map


def test_a_level_that_is_not_unicode_shows_its_warning():
    text = levels.text_of(replace(levels.load("postern"), name="Château", briefing=""))
    storage.write_atomic(storage.folder("levels") / "old.toml", text.encode("cp1252"))
    d = Driver(SkirmishScene)
    assert not d.sees("Windows-1252")
    d.press("end")
    assert d.sees("Windows-1252")
    d = Driver(CustomSkirmishScene)
    d.click("A level")
    d.click("level")
    d.press("end", "enter")
    d.step(2)
    assert d.sees("Windows-1252")
