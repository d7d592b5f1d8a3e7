"""The campaign through real pygame events."""

import json
import shutil
from dataclasses import replace

import pytest

from game.files import progress, saves
from game.files.progress import Victory
from game.modes.battle import session
from game.modes.campaign import deployment, training
from game.modes.campaign.definition import load_campaign
from game.modes.campaign.run import CampaignRun, new_progress
from game.odds.summary import duel_odds
from game.rules.ground import Ground
from game.rules.kit import skill_with
from game.text.chances import percent
from game.ui.board import figures
from game.ui.board.kit_art import look_of
from game.ui.board.poses import stance
from game.ui.screens.battle.result import ResultScene
from game.ui.screens.battle.scene import BattleScene
from game.ui.screens.campaign.band import BandScene
from game.ui.screens.campaign.deployment import DeploymentScene
from game.ui.screens.campaign.scene import CampaignScene
from game.ui.screens.menu.scene import MenuScene
from tests.modes.campaign.autoplay import fight_round, fight_through, seed_that
from tests.paths import FIXTURES
from tests.ui.driver import Driver

CHAPTERS = load_campaign().chapters


@pytest.fixture
def no_odds(monkeypatch):
    """For tests that do not look at them: solving duels is most of these screens' work."""
    monkeypatch.setattr("game.ui.shell.jobs.Answers.get", lambda *_, **__: None)


def having_won(count, **changes):
    won = tuple(Victory(chapter.id, 9, 1, {"Hesper": ("halberd",)}, ("Wren",)) for chapter in CHAPTERS[:count])
    progress.write(progress.path(), replace(new_progress(), victories=won, **changes))


def open_campaign():
    driver = Driver()
    driver.click("Campaign")
    return driver


def play_out(driver):
    """With the orders that are suggested."""
    while not isinstance(driver.scene, ResultScene):
        driver.until(
            lambda: isinstance(driver.scene, ResultScene) or driver.scene.awaits_orders or driver.scene.playback
        )
        driver.press("space")


def test_arming_placing_a_battle_and_its_rewards(no_odds, monkeypatch):
    monkeypatch.setattr(session, "fresh_seed", lambda: 1)
    driver = open_campaign()
    assert driver.sees("The war ended")
    driver.click("Take the road")
    driver.click("Arm and place")
    pixel = driver.scene.board.camera.centre_of
    driver.click_at(pixel(deployment.places(progress.load(), CHAPTERS[0])["Wren"]))
    driver.click("Spear")
    driver.click("second")
    driver.click("Dagger as a sidearm")
    driver.click_at(pixel((4, 5)))
    driver.click_at(pixel((9, 5)))  # outside the zone
    driver.drag(pixel((3, 3)), pixel((4, 3)))
    driver.click("Garrod")
    driver.click("pike:+")
    driver.press("right")
    assert driver.audit() == []
    driver.click("Fight")
    battle = driver.scene.session
    band = {fighter.name: (fighter.at, fighter.kit.weapon, fighter.kit.sidearm) for fighter in battle.level.fighters}
    assert band["Wren"] == ((4, 5), "spear", "dagger")
    assert (band["Hesper"], band["Garrod"]) == (((4, 3), "halberd", None), ((4, 4), "pike:9", None))

    play_out(driver)
    assert battle.result.winner == "red"
    paid = progress.load()  # before the player has seen any of it
    driver.click("Continue")
    assert isinstance(driver.scene, BandScene)
    name, (weapon, *_) = next(each for each in paid.victories[0].earned.items() if each[1])
    assert driver.sees(f"+1 {weapon}")
    assert driver.audit() == []
    driver.click(name)
    for last in ("Undo", "Continue"):
        driver.click("Give a point of practice")
        driver.click(f"{weapon} parry:+")
        driver.click(last)
        assert (progress.load() == paid) == (last == "Undo")
    now = progress.load()
    assert skill_with(training.RULES, now.member(name).kit, weapon).parry == 1
    assert (now.member(name).banked[weapon], now.practice, now.untold) == (1, 0, False)
    assert driver.sees("1 of 12 battles won")


def test_the_weapon_picker_shows_the_solved_odds_against_this_foe():
    having_won(0)
    driver = Driver(CampaignScene)
    driver.click("Arm and place")
    kit, foe = load_campaign().band[0].kit, CHAPTERS[0].level.roster["b1"].kit
    chances = [percent(duel_odds(training.RULES, kit, foe, ground).chance) for ground in Ground]
    driver.until(lambda: " ".join(chances) in " ".join(driver.texts()))
    assert driver.audit() == []


def test_the_keyboard_alone_arms_places_and_begins(no_odds):
    driver = open_campaign()
    driver.press("enter", "enter", "e", "e", "left")
    for _ in range(20):
        driver.press("tab")
        if driver.ui.input.focused == "Wren’s weapon":
            break
    driver.press("down", "space")
    wren = driver.scene.session.level.roster["r3"]
    assert (wren.at, wren.kit.weapon) == ((1, 5), "rapier")


def test_continue_resumes_a_battle_and_its_victory_is_paid(no_odds):
    campaign = CampaignRun.open()
    seed, rounds = seed_that(True, deployment.battle_level(campaign.progress, CHAPTERS[0]), CHAPTERS[0].opponent)
    battle = campaign.begin_battle(seed)
    for _ in range(rounds - 1):
        fight_round(battle)
    driver = Driver()
    driver.click("Continue")
    assert [type(scene) for scene in driver.app.scenes] == [MenuScene, CampaignScene, BattleScene]
    driver.press("escape")
    driver.click("Back to the map")
    driver.click("Back to the battle")
    assert driver.scene.session.view.state == battle.view.state
    fight_round(driver.scene.session)
    driver.close_window()
    driver = open_campaign()
    assert isinstance(driver.scene, BandScene)
    assert (len(progress.load().victories), progress.load().practice, saves.listing()) == (1, 1, [])


def test_a_defeat_leads_back_to_arming_with_advice(no_odds):
    having_won(5)
    driver = open_campaign()
    campaign = driver.scene.campaign
    campaign.begin_battle(seed_that(False, deployment.battle_level(campaign.progress, campaign.chapter), "veteran")[0])
    fight_through(battle := campaign.battle)
    driver.app.push(BattleScene(driver.app, battle, on_finish=driver.scene._battle_finished))
    driver.until(lambda: isinstance(driver.scene, ResultScene))
    driver.click("Continue")
    assert driver.sees("nothing is lost")
    driver.click("Arm as advised")
    assert isinstance(driver.scene, DeploymentScene)
    assert [member.kit.weapon for member in progress.load().band] == [
        fighter.kit.weapon for fighter in CHAPTERS[5].level.fighters[:5]
    ]


def test_the_last_victory_leads_to_the_ending_and_starting_afresh_asks_first(no_odds):
    having_won(len(CHAPTERS), untold=True)
    driver = open_campaign()
    driver.click("Continue")
    assert driver.sees("Paid in Full")
    assert driver.audit() == []
    driver.click("The end")
    for answer, victories in (("Keep it", len(CHAPTERS)), ("Start afresh", 0)):
        driver.click("Start afresh")
        driver.click(answer)
        assert len(progress.load().victories) == victories


def test_the_giant_scorpion_is_drawn_larger_than_her_brood():
    Driver()
    level = load_campaign().chapter("old-mother").level
    looks = [look_of(level.rules, level.roster[id_].kit, "blue") for id_ in (level.slay_target, "b2")]
    mother, young = (figures.flattened(figures.figure(look, stance(look), 48)).image.width for look in looks)
    assert mother > 1.5 * young


def test_damaged_progress_blocks_nothing_and_is_kept(no_odds, home):
    CampaignRun.open().begin_battle()
    progress.path().write_text('{"kind": "prog')
    driver = Driver()
    driver.click("Continue")
    assert driver.sees("damaged")
    driver.click("OK")
    driver.click("Campaign")
    assert driver.sees("damaged")
    driver.click("Start afresh")
    driver.click("Start afresh")
    assert progress.load().band == load_campaign().band
    assert (home / "campaign.progress.json.damaged").read_text() == '{"kind": "prog'


def test_format_1_progress_goes_on_at_the_fourth_battle(no_odds, home):
    shutil.copy(FIXTURES / "format-1/campaign.progress.json", home)
    driver = open_campaign()
    driver.click("Arm and place")
    garrod = driver.scene.level.roster["r2"]
    assert (driver.scene.chapter.id, garrod.kit.weapon, garrod.at) == ("pike-wall", "pike:10", (4, 5))


def test_newer_progress_is_left_alone():
    progress.path().write_text(text := json.dumps({"kind": "progress", "format": 99}))
    driver = open_campaign()
    assert (driver.sees("newer version"), driver.sees("Start afresh")) == (True, False)
    driver.press("escape")
    assert (type(driver.scene), progress.path().read_text()) == (MenuScene, text)


def test_a_save_of_some_other_campaign_goes_on_as_a_skirmish(home):
    (home / "saves").mkdir()
    shutil.copy(FIXTURES / "format-1/battle.save.json", home / "saves")
    driver = Driver()
    driver.click("Continue")
    assert (driver.scene.session.owner, driver.scene.on_finish, progress.load()) == ("", None, None)


@pytest.mark.parametrize("won", range(len(CHAPTERS)))
def test_every_battle_fits_the_map_screen_and_the_arming_screen(no_odds, won):
    having_won(won, untold=True)
    driver = Driver(CampaignScene)
    for button in ["Continue"] * bool(won) + ["Arm and place", "Advice"]:
        assert driver.audit() == []
        driver.click(button)
    assert driver.audit() == []
