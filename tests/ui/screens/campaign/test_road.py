"""The beginning, the road and its forks, scouting, the ways back and the ending, through real pygame events."""

import json
import shutil
from dataclasses import replace

import pytest

from game.files import progress
from game.modes.campaign.reading import shipped_campaign
from game.rules.level import Fighter, LevelEvent
from game.ui.screens.campaign.aftermath import AftermathScene
from game.ui.screens.campaign.ending import EndingScene
from game.ui.screens.campaign.ways_back import WaysBack
from game.ui.screens.menu.scene import MenuScene
from tests.drawn import kit
from tests.modes.campaign.small import FORD, KEEP, SMALL, WOOD, YARD, after, start
from tests.paths import FIXTURES
from tests.ui.driver import Driver
from tests.ui.screens.campaign.playing import at_the_inn, opened, saved


def test_the_difficulty_is_chosen_at_the_beginning_and_backing_out_stores_nothing():
    driver = opened()
    driver.press("escape")
    assert (type(driver.scene), saved()) == (MenuScene, None)
    driver = opened()
    driver.click("Deadly")
    driver.click("Take the road")
    assert saved().difficulty == "deadly" and driver.sees("10 shillings")


def test_a_fork_shows_both_ways_and_the_choice_can_be_changed():
    driver = opened(at_the_inn())
    driver.click("Choose the way")
    assert driver.texts().count("Take this way") == 2
    assert all(map(driver.sees, ("Broadsword", "Pike 10", "Crow", "30 shillings", "It brings 10 shillings")))
    driver.click("take ford")
    assert saved().way == "ford"
    driver.click("Change the way")
    driver.press("1")
    assert saved().way == "wood"


def test_the_map_marks_the_way_not_taken():
    campaign = replace(SMALL, chapters=(YARD, WOOD, replace(FORD, on_map=(400, 300)), KEEP))
    driver = opened(replace(after(at_the_inn(), WOOD), untold=None), campaign)
    driver.click("battle ford")
    assert driver.sees("A way not taken")


def test_scouts_see_two_battles_ahead_and_no_ambush():
    hidden = Fighter("blue", (7, 2), kit("great-flail"), name="Lurker", group="late")
    level = replace(
        WOOD.level, fighters=(*WOOD.level.fighters, hidden), events=(LevelEvent(falls="Crow", arrive="late"),)
    )
    campaign = replace(SMALL, chapters=(YARD, replace(WOOD, level=level), FORD, KEEP), enemies=("Crow", "Lurker"))
    driver = opened(start(), campaign)
    driver.press("s")
    assert {spot.id for spot in driver.spots()} & set(SMALL.by_id) == {"yard", "wood", "ford"}
    driver.click("wood")
    assert driver.sees("2 known") and driver.sees("You lack") and driver.sees("Broadsword")
    assert not driver.sees("Lurker") and not driver.sees("flail")
    assert len(driver.scene.field.board.actors.level.fighters) == 5


def test_two_defeats_bring_up_the_ways_back_and_each_works():
    twice_beaten = after(after(at_the_inn(way="wood"), WOOD, won=False), WOOD, won=False)
    driver = opened(twice_beaten)
    driver.click("Continue")
    assert isinstance(driver.scene, WaysBack) and driver.sees("2 defeats")
    driver.click("Rest the band")
    assert saved().member("Bob").injuries == ()
    driver.click("An easier difficulty")
    driver.click("Move to Forgiving")
    driver.click("Another way")
    driver.click("take ford")
    assert (saved().difficulty, saved().way) == ("forgiving", "ford")
    driver.click("Ways back")
    driver.click("An earlier camp")
    driver.click("The start")
    driver.click("Go back")
    assert (saved().victories, saved().purse, driver.sees("0 battles won")) == ((), 10, True)


def test_there_is_no_going_back_on_deadly():
    driver = opened(at_the_inn("deadly"))
    driver.press("w")
    driver.click("An earlier camp")
    assert isinstance(driver.scene, WaysBack) and driver.sees("no going back")


def test_starting_afresh_loses_nothing_until_the_road_is_taken():
    driver = opened(at_the_inn())
    for last, victories in (("Back", 1), ("Take the road", 0)):
        for button in ("Ways back", "Start afresh", "Start afresh", last):
            driver.click(button)
        assert len(saved().victories) == victories


def test_the_ending_remembers_who_lived_and_what_was_recovered():
    hurt = after(start(), YARD, fell=("Ann",), bonus=True, fallen_foes=("Crow",))
    driver = opened(after(replace(after(hurt, WOOD), difficulty="deadly"), KEEP, fell=("Ann",)))
    assert isinstance(driver.scene, AftermathScene) and driver.sees("did not get up")
    driver.press("space")
    assert isinstance(driver.scene, EndingScene)
    assert all(map(driver.sees, ("Ann is buried.", "A bell", "Crow is still.")))
    driver.click("The end")
    driver.click("The band")
    assert driver.sees("Died:")


def test_a_deadly_defeat_ends_the_campaign_without_the_words_of_a_victory():
    driver = opened(after(start("deadly"), YARD, won=False))
    driver.click("Continue")
    assert driver.sees("The Road Ends Here") and not driver.sees("Ann goes home")
    driver.click("The end")
    assert driver.sees("How it ended") and not driver.sees("Arm and place")
    for button in ("Start afresh", "Start afresh", "Take the road"):
        driver.click(button)
    assert (saved().lost_at, saved().difficulty) == ("", "hard")


def test_damaged_progress_blocks_nothing_and_is_kept(home):
    progress.path().write_text('{"kind": "prog')
    driver = Driver()
    driver.click("Campaign")
    assert driver.sees("damaged")
    driver.click("Start afresh")
    driver.click("Take the road")
    assert progress.load().band == shipped_campaign().band and driver.sees("Arm and place")
    assert (home / "campaign.progress.json.damaged").read_text() == '{"kind": "prog'


def test_newer_progress_is_left_alone():
    progress.path().write_text(text := json.dumps({"kind": "progress", "format": 99}))
    driver = Driver()
    driver.click("Campaign")
    assert (driver.sees("newer version"), driver.sees("Start afresh")) == (True, False)
    driver.press("escape")
    assert (type(driver.scene), progress.path().read_text()) == (MenuScene, text)


def test_format_1_progress_goes_on_at_the_fourth_battle(home):
    shutil.copy(FIXTURES / "format-1/campaign.progress.json", home)
    driver = Driver()
    driver.click("Campaign")
    driver.click("Arm and place")
    garrod = driver.scene.level.roster["r2"]
    assert (driver.scene.chapter.id, garrod.kit.weapon, garrod.at) == ("pike-wall", "pike:10", (4, 5))


@pytest.mark.parametrize("key", ["b", "m"])
def test_a_screen_closes_when_another_window_has_moved_on(key):
    driver = opened(at_the_inn())
    driver.press(key)
    progress.write(progress.path(SMALL.key), moved_on := replace(after(at_the_inn(), WOOD), untold=None))
    driver.click("Rest the band" if key == "b" else "buy shield")
    assert saved() == moved_on and driver.sees("another window") and driver.sees("2 battles won")
