"""Nothing that a player sees or hears before an ambush is sprung depends on it."""

from dataclasses import replace

import pygame
import pytest

from game.files import levels, storage
from game.modes.battle.session import Session
from game.rules.kit import Kit
from game.rules.level import Enters, Fighter, LevelEvent, NewStance
from game.ui.board import pictures, view
from game.ui.screens.library.scene import LibraryScene
from game.ui.screens.skirmish.scene import SkirmishScene
from tests.drawn import drawn
from tests.ui.driver import Driver
from tests.ui.screens.battle.playing import fight_round, opened, pixel

HALL = """
    ##########
    #a....1..#
    #b.......#
    ######+###
    #........#
    ##########
"""
_DRAWN = drawn(HALL, name="The Hall", round_limit=2)
PLAIN = replace(_DRAWN, fighters=tuple(replace(man, name="", group=man.side) for man in _DRAWN.fighters))
# They come first in the file, where they could take another's id, name or face.
LURKERS = (
    Fighter("blue", (2, 4), Kit("pike"), "Bertran", group="lurkers"),
    Fighter("blue", (3, 4), Kit("teeth"), group="lurkers", figure="rat"),
    Fighter("red", (4, 4), Kit("mace"), "Wren", group="lurkers"),
)


def with_ambush(tile):
    event = LevelEvent(
        enters=Enters("red", (tile,)),
        message="Now!",
        arrive="lurkers",
        open=((6, 3),),
        stance=NewStance("blue", "hold"),
    )
    return replace(PLAIN, fighters=LURKERS + PLAIN.fighters, events=(event,))


@pytest.fixture(autouse=True)
def no_placeholders(monkeypatch):
    """What is drawn must not depend on how fast the machine is."""
    for budget in ("_TERRAIN_SECONDS", "_SPRITE_SECONDS"):
        monkeypatch.setattr(view, budget, float("inf"))


def frame(driver):
    driver.wait(2, dt=0.5)
    return driver.texts(), pygame.image.tobytes(driver.ui.surface, "RGB")


def battle_seen(level):
    driver, scene = opened(Session(level, seed=3, saved=False))
    seen = [frame(driver)]
    for key in ("z", "h", "i", "i", "escape", "escape"):
        driver.press(key)
        seen.append(frame(driver))
    driver.click_at(pixel(scene, (3, 1)))
    fight_round(driver, scene)
    seen.append(frame(driver))
    fight_round(driver, scene)
    seen.append(frame(driver))
    assert scene.session.result
    driver.click("Watch the replay")
    seen.append(frame(driver))
    return seen, driver.sounds


def test_the_battle_its_result_and_its_replay_are_the_same_until_it_is_sprung():
    (plain, sounds), (unsprung, unsprung_sounds) = battle_seen(PLAIN), battle_seen(with_ambush((8, 4)))
    assert [texts for texts, _ in plain] == [texts for texts, _ in unsprung] and sounds == unsprung_sounds
    assert [one == other for one, other in zip(plain, unsprung, strict=True)] == [True] * len(plain)
    sprung, _ = battle_seen(with_ambush((2, 1)))
    assert [one == other for one, other in zip(plain, sprung, strict=True)] == [True] * 7 + [False] * 3


def picker_seen(level):
    storage.write_atomic(storage.folder("levels") / f"hall{levels.SUFFIX}", levels.text_of(level))
    driver = Driver(SkirmishScene)
    driver.press("end")
    assert driver.scene.picker.choice.level.events == level.events
    return frame(driver)


def library_seen(level):
    session = Session(level, seed=3)
    session.fight({}, {})
    driver = Driver(LibraryScene)
    frame(driver)
    board = driver.ui.surface.subsurface(driver.scene.board.camera.rect)
    seen = [text for text in driver.texts() if session.path.name not in text], pygame.image.tobytes(board, "RGB")
    session.path.unlink()
    return seen


def thumbnail_seen(level):
    return pygame.image.tobytes(pictures.thumbnail(level, (200, 120)), "RGBA")


@pytest.mark.parametrize("seen", [picker_seen, library_seen, thumbnail_seen])
def test_no_preview_gives_it_away(seen):
    in_the_open = replace(PLAIN, fighters=LURKERS[1:] + PLAIN.fighters)
    assert [seen(level) == seen(PLAIN) for level in (with_ambush((8, 4)), in_the_open)] == [True, False]
