"""Arming and placing, a campaign's battles and their saves, through real pygame events."""

import shutil
from dataclasses import replace

import pytest

from game.files import progress, saves
from game.modes.battle import session
from game.modes.campaign import scouting
from game.modes.campaign.reading import load_campaign
from game.modes.campaign.run import CampaignRun
from game.ui.screens.battle.scene import BattleScene
from game.ui.screens.campaign.aftermath import AftermathScene
from game.ui.screens.campaign.deployment import DeploymentScene
from game.ui.screens.campaign.scene import CampaignScene
from game.ui.screens.campaign.ways_back import WaysBack
from game.ui.screens.menu.scene import MenuScene
from tests.modes.campaign import manual
from tests.modes.campaign.autoplay import fight_round
from tests.modes.campaign.small import start
from tests.paths import FIXTURES
from tests.ui.driver import Driver
from tests.ui.screens.campaign.playing import at_the_inn, opened, play_out, saved, with_health


def deploying(stored):
    driver = opened(stored)
    driver.click("Arm and place")
    return driver


def band_of(driver):
    return {man.name: man for man in driver.scene.session.level.fighters if man.side == "red"}


def test_the_mouse_arms_from_what_is_owned_places_and_leaves_one_out():
    driver = deploying(at_the_inn(way="wood", spare=("leather", "short-sword")))
    weapons = {spot.label for spot in driver.spots() if spot.id.startswith("weapons:")} - {""}
    assert weapons == {"Halberd", "Mace", "Dagger", "Short sword"} and driver.sees("With Cy")
    driver.click("Dagger")
    assert driver.sees("Cy is left with")
    for button in ("Shield", "armour", "Leather", "second", "Short sword as a sidearm"):
        driver.click(button)
    for tile in ((2, 0), (5, 0)):  # the second is outside the zone
        driver.click_at(driver.scene.field.board.camera.centre_of(tile))
    for button in ("Bob", "Sit out", "Fight"):
        driver.click(button)
    ann, cy = band_of(driver).values()
    assert (ann.at, ann.kit.weapon, ann.kit.shield, ann.kit.armour) == ((2, 0), "dagger", True, 1)
    assert (ann.kit.sidearm, cy.name, cy.kit.weapon) == ("short-sword", "Cy", "halberd")


def test_the_keyboard_alone_arms_places_and_begins():
    driver = opened()
    driver.press("space", "enter", "e", "e", "right")
    while driver.ui.input.focused != "weapons":
        driver.press("tab")
    driver.press("down", "down")
    assert saved().member("Cy").kit.weapon == "dagger"  # passing over a weapon takes it from nobody
    driver.press("enter", "space")
    assert (band_of(driver)["Cy"].at, band_of(driver)["Cy"].kit.weapon) == ((1, 2), "halberd")


def test_a_double_click_on_arm_and_place_does_not_begin_the_battle():
    driver = opened(start())
    x, y = driver.find("Arm and place").bottomright
    driver.click_at((x - 20, y - 4), times=2)  # where Fight will be
    assert isinstance(driver.scene, DeploymentScene)


def test_advice_arms_the_band_as_nearly_as_it_can_and_can_be_undone():
    driver = deploying(before := at_the_inn(way="ford", spare=("pike:10",)))
    driver.press("h")
    assert driver.sees("The band lacks: spear")
    driver.click("Arm as near as we can")
    assert saved().member("Ann").kit.weapon == "pike:10"
    driver.click("Undo")
    assert saved() == before


@pytest.mark.parametrize(("health", "verdict"), [(1, "Hopeless"), (99, "Good")])
def test_hopeless_prospects_offer_the_ways_back(wanted_jobs, monkeypatch, health, verdict):
    for module in ("game.modes.campaign.scouting", "game.ui.screens.campaign.prospects"):
        monkeypatch.setattr(f"{module}.PROSPECT_TRIALS", 2)
    wanted_jobs.add(scouting.wins_trial)
    stored = with_health(start(), health)
    driver = deploying(replace(stored, band=stored.band[2:]) if health == 1 else stored)
    driver.until(lambda: driver.sees(verdict), dt=0.5)
    driver.press("w")
    assert isinstance(driver.scene, WaysBack) == (verdict == "Hopeless")


def test_deadly_warns_before_a_battle_and_before_giving_up():
    driver = deploying(at_the_inn("deadly", way="wood"))
    driver.press("space", "space", "space")  # a habit of pressing it does not pass the warning
    assert driver.sees("Another fall will kill Bob") and not saves.listing()
    driver.click("Fight")
    driver.press("escape")
    driver.click("Back to the map")
    driver.click("Give up")
    assert driver.sees("ends the campaign")
    driver.click("Give up")
    assert saved().lost_at == "wood"


def test_the_band_cannot_be_changed_while_a_battle_is_in_hand():
    driver = deploying(at_the_inn(way="wood"))
    driver.click("Fight")
    driver.press("escape")
    driver.click("Back to the map")
    before = saved()
    driver.press("b", "m", "w")
    for button in ("Rest the band", "Another way", "An earlier camp"):
        driver.click(button)
    assert isinstance(driver.scene, WaysBack) and saved() == before


@pytest.mark.parametrize(("health", "title"), [(1, "Defeat"), (99, "Victory")])
def test_a_battle_is_counted_and_its_result_offers_no_second_try(monkeypatch, health, title):
    monkeypatch.setattr(session, "fresh_seed", lambda: 1)
    stored = with_health(start(), health)
    driver = deploying(replace(stored, band=stored.band[2:]) if health == 1 else stored)
    driver.click("Fight")
    play_out(driver)
    assert saved().attempt == 1  # before the player has seen any of it
    assert not any(map(driver.sees, ("Rematch", "Take over", "Change sides")))
    driver.click("Watch the replay")
    assert not driver.sees("Take over")
    driver.press("escape")
    driver.click("Continue")
    assert isinstance(driver.scene, AftermathScene) and title in driver.texts()


@pytest.fixture
def own_battle(tmp_path):
    campaign = load_campaign(manual.write_folder(tmp_path / "salt-road"))
    fight_round(CampaignRun.open(campaign).begin_battle(1))
    return campaign


def test_continue_resumes_an_own_campaigns_battle(own_battle):
    driver = Driver()
    driver.click("Continue")
    assert [type(scene) for scene in driver.app.scenes] == [MenuScene, CampaignScene, BattleScene]
    assert (driver.app.scenes[1].campaign.title, driver.scene.session.view.state.round) == ("The Salt Road", 2)


def test_a_battle_whose_campaign_is_gone_goes_on_as_a_skirmish(own_battle):
    shutil.rmtree(own_battle.source)
    driver = Driver()
    driver.click("Continue")
    assert driver.sees("goes on as a skirmish")
    driver.close_window()
    save = saves.read(saves.latest().path)
    assert (save.owner, save.extra, len(save.rounds)) == ("", {}, 1)


def test_deleting_the_save_of_a_battle_in_hand_counts_as_a_defeat(own_battle):
    driver = Driver()
    driver.click("Saves and replays")
    driver.click("Delete")
    assert driver.sees("counts that as a defeat")
    driver.click("Delete")
    assert (saved(own_battle).setbacks, saves.listing()) == (1, [])


def test_a_save_of_some_other_run_goes_on_as_a_skirmish(home):
    (home / "saves").mkdir()
    shutil.copy(FIXTURES / "format-1/battle.save.json", home / "saves")
    driver = Driver()
    driver.click("Continue")
    assert (driver.scene.session.owner, driver.scene.on_finish, progress.load()) == ("", None, None)
