"""The battle screen, through real events."""

from dataclasses import replace

import pygame
import pytest

from game.ai.commanders import commander, fight_out, give_orders
from game.battle import Battle
from game.files import replays, saves
from game.modes.battle.coach import Banner, Coach, Verdict
from game.modes.battle.session import Session
from game.odds.summary import odds_from
from game.rules.orders import WAIT, Action, Order
from game.text.chances import percent
from game.ui.screens.battle import duel_odds
from game.ui.screens.battle.phases import GivingOrders
from game.ui.screens.battle.result import ResultScene
from game.ui.screens.battle.scene import BattleScene
from game.ui.screens.skirmish.scene import SkirmishScene
from tests.benchmarks.route_levels import route_level
from tests.drawn import LoadedDice, drawn, kit
from tests.ui.driver import Driver
from tests.ui.screens.battle.playing import YARD, fight_round, opened, orders, pixel

READY = dict.fromkeys(("r1", "r2", "b1", "b2"), 12)


def engaged(picture=".....\n.a.1.\n.....", speed=READY, **level):
    return opened(Session(drawn(picture, **level), dice=LoadedDice(speed)))


def own_level(home, monkeypatch):
    from game.files import levels

    weak = {id_: kit("short-sword", health=5) for id_ in READY}
    levels.save(home / "yard.toml", drawn(YARD, name="The Yard", kits=weak))
    (home / "broken.toml").write_text("map = 3")
    monkeypatch.setattr(levels, "own", lambda: [home / "broken.toml", home / "yard.toml"])
    monkeypatch.setattr(levels, "shipped", list)


def test_a_whole_skirmish_by_mouse_alone(home, monkeypatch):
    own_level(home, monkeypatch)
    driver = Driver(SkirmishScene)
    assert driver.sees("cannot be played")
    for name in ("The Yard", "Blue", "Recruit", "Fight"):
        driver.click(name)
    scene = driver.scene
    assert scene.session.players == {"red": "recruit", "blue": "human"}
    while not scene.session.result:
        driver.until(lambda: scene.awaits_orders)
        view = scene.session.view
        man, foe = view.band("blue")[-1], view.band("red")[0]
        driver.click_at(pixel(scene, man.at))
        driver.click_at(pixel(scene, foe.at))
        if foe.id in view.engagements[man.id]:
            driver.click("Fend")
        assert orders(scene)[man.id] == Order(
            Action.FEND if foe.id in view.engagements[man.id] else Action.MARCH, foe.id
        )
        assert not driver.audit()
        driver.click("Fight")
        driver.click("Skip")
    assert isinstance(driver.scene, ResultScene) and not driver.audit()
    assert saves.listing() == []
    assert replays.verify(replays.read(replays.listing()[0].path)) is None
    driver.click("Rematch")
    assert isinstance(driver.scene, BattleScene) and driver.scene.session.view.state.round == 1
    assert scene not in driver.app.scenes


def test_a_whole_skirmish_by_keyboard_alone(home, monkeypatch):
    own_level(home, monkeypatch)
    driver = Driver(SkirmishScene)
    driver.press("down", "enter")
    scene = driver.scene
    driver.press("e", "right", "right", "down", "enter")
    assert orders(scene)["r2"].path[-1] == (3, 4)
    while not scene.session.result:
        fight_round(driver, scene)
        if isinstance(scene.phase, GivingOrders):
            driver.press("a", "m", "q", "t", "1")
    assert scene.session.rounds[0].after.fighters[1].at == (3, 4)
    driver.press("space")
    assert isinstance(driver.scene, ResultScene)
    driver.press("escape")
    assert isinstance(driver.scene, SkirmishScene)


def test_several_fighters_march_with_a_drag_and_a_click():
    driver, scene = opened()
    driver.drag(pixel(scene, (0, 0)), pixel(scene, (1, 2)), pixel(scene, (2, 4)))
    driver.click_at(pixel(scene, (3, 2)))
    goals = {order.path[-1] for order in orders(scene).values()}
    assert len(goals) == 2 and (3, 2) in goals


def test_a_click_on_the_next_tile_in_a_fight_is_a_step_and_can_be_taken_back():
    driver, scene = engaged()
    suggested = orders(scene)["r1"]
    driver.click_at(pixel(scene, (0, 0)))
    assert orders(scene)["r1"] == Order(Action.WITHDRAW, "b1", (0, 0))
    driver.click("Set up")
    assert orders(scene)["r1"] == Order(Action.SET_UP, "b1")
    driver.press("ctrl+z")
    assert orders(scene)["r1"] == Order(Action.WITHDRAW, "b1", (0, 0))
    driver.click("Default")
    assert orders(scene)["r1"] == suggested


def test_an_order_that_cannot_be_given_says_why():
    driver, scene = engaged(speed={"b1": 12}, red="dagger", blue="halberd")
    driver.press("1")
    assert driver.sees("Get inside first") and orders(scene)["r1"].action is not Action.STRIKE


def test_the_duel_odds_come_from_the_workers(monkeypatch):
    monkeypatch.setattr(duel_odds, "_DWELL", 0)
    driver, scene = engaged()
    driver.press("i")
    driver.step(3)
    assert driver.sees(f"to the end: {percent(odds_from(scene.session.view, 'r1', 'b1').odds.chance)}")


def test_a_hint_is_shown_and_can_be_followed():
    driver, scene = engaged()
    driver.press("w", "h")
    driver.step(2)
    hint = scene.phase.screen.hints.given["r1"]
    assert driver.sees(hint.why) and orders(scene)["r1"] == WAIT
    driver.press("y")
    assert orders(scene)["r1"] == hint.order


def test_a_round_can_be_watched_again_without_losing_the_orders_given():
    driver, scene = engaged()
    fight_round(driver, scene)
    driver.press("w", "r")
    driver.until(lambda: driver.sees(scene.playback.beats[0].text))
    driver.until(lambda: scene.awaits_orders, dt=0.25)
    assert orders(scene)["r1"] == WAIT and len(scene.session.rounds) == 1


def test_an_attacker_does_what_his_intents_showed_on_a_level_where_he_would_rehearse_against_an_opponent():
    level = route_level(2_000_194)
    driver, scene = opened(Session(level, {"red": "veteran", "blue": "human"}, 1))
    shown = {id_: intent.likeliest for id_, intent in scene.phase.screen.reading.intents.items()}
    assert shown != give_orders("veteran", scene.session.view, "red", 1)
    fight_round(driver, scene)
    assert shown.items() <= scene.session.rounds[0].orders.items()


def test_two_ais_fight_the_battle_that_their_seed_gives():
    level = drawn("a....1", round_limit=3)
    driver, scene = opened(Session(level, {"red": "recruit", "blue": "veteran"}, 7))
    while driver.scene is scene:
        driver.press("space")
    assert scene.session.rounds == list(fight_out(Battle(level, 7), commander("recruit"), commander("veteran")))


@pytest.mark.parametrize("last_clicked", ["Withdraw", "odds close"])
def test_cached_regions_give_the_same_screen_as_painting_everything(last_clicked):
    def screen(audited):
        driver, scene = engaged(".b...\n.a.1.\n.....")
        driver.ui.canvas.audit = driver.ui.canvas.audit if audited else None
        driver.press("i", "2", "v", "e", "g", "z")
        driver.hover("Strike")
        driver.drag(pixel(scene, (4, 2)), pixel(scene, (3, 0)), pixel(scene, (2, 0)))
        driver.move(pixel(scene, (3, 1)))
        driver.click("fighter r1")
        driver.click(last_clicked)
        driver.step(14, dt=0.007)  # a frame for each region and each piece of work
        if audited:
            scene.phase.screen._regions._regions.clear()
            driver.step()
        return pygame.image.tobytes(driver.ui.surface, "RGB")

    assert screen(audited=False) == screen(audited=True)


@pytest.mark.parametrize("options", [{}, {"speed": False}, {"ranges": False}])
def test_the_fullest_panel_fits_with_long_names(options):
    arms = kit("broadsword+shield/dagger", armour=2, health=120)
    level = drawn(".....\n.a1..\n.....", kits={"r1": arms, "b1": replace(arms, weapon="morning-star")})
    fighters = tuple(replace(man, name=f"Bartholomew {man.side}") for man in level.fighters)
    rules = replace(level.rules, options=replace(level.rules.options, **options))
    driver, _ = opened(Session(replace(level, fighters=fighters, rules=rules), dice=LoadedDice(READY)))
    assert driver.audit() == []
    driver.press("i")
    assert driver.audit() == []


class FendLesson(Coach):
    def banner(self, session, plan):
        return Banner("Fend him off.", "Lesson", (Action.FEND, "odds"), dimmed=("range",), reply=Action.CLOSE)

    def opponent(self, view, side):
        return {"b1": Order(Action.CLOSE, "r1")}

    def suggest(self, plan):
        plan.give("r1", WAIT)

    def objection(self, plan):
        return "He must do something." if plan.orders["r1"] == WAIT else None

    def after(self, session):
        return Verdict("So it goes.", session.rounds[-1].orders["r1"].action is Action.FEND)


def test_a_coach_objects_judges_and_lets_the_player_try_again():
    finished = []
    session = Session(drawn("a..1", red="spear"), dice=LoadedDice(READY))
    driver, scene = opened(session, coach=FendLesson(), on_finish=finished.append)
    driver.press("space")
    assert driver.sees("He must do something.") and not session.rounds
    for key, button in (("1", "Try again"), ("2", "Continue")):
        scene = driver.scene
        driver.press(key)
        fight_round(driver, scene)
        assert not finished
        driver.click(button)
    assert finished == [scene.session] and scene.session.rounds[0].orders["b1"].action is Action.CLOSE
    assert saves.listing() == []


def test_a_press_just_after_the_playback_ends_commits_nothing():
    driver, scene = opened()
    driver.press("space")
    driver.until(lambda: isinstance(scene.phase, GivingOrders))
    driver.press("space")
    assert len(scene.session.rounds) == 1


def test_the_camera_comes_to_a_fight_on_a_large_map_until_the_player_takes_it():
    rows = ["." * 40] * 12
    driver, scene = engaged("\n".join([*rows, ".....a1".ljust(40, "."), *rows]))
    camera = scene.board_frame.board.camera
    near = camera.size
    driver.press("home")
    assert camera.visible().size == (40, 25) and near > 2 * camera.size
    fight_round(driver, scene)
    assert camera.visible().size == (40, 25)
    driver.press("home")
    assert camera.size == near


def test_saving_each_round_reads_nothing_back(monkeypatch):
    """Decoding would import pydantic in the middle of a frame."""
    monkeypatch.setattr("game.files.records.decode", lambda *_: pytest.fail("the save was decoded"))
    session = Session(drawn(YARD), seed=4)
    session.fight({}, {})
    session.fight({}, {})
    assert '"round":3' in session.path.read_text(encoding="utf-8").splitlines()[0]
