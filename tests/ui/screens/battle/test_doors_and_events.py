"""Doors, arrivals, messages and several objectives, played through real events."""

from dataclasses import replace

import pytest

from game.modes.battle.session import Session
from game.rules.level import Door, LevelEvent, Objective
from game.rules.orders import WAIT, Action, Order
from game.ui.board.marks import Tag
from game.ui.screens.battle.battle_log import LogScene
from game.ui.screens.battle.order_marks import reading_marks
from game.ui.screens.battle.replay import ReplayScene
from tests.drawn import LoadedDice, drawn
from tests.ui.driver import Driver
from tests.ui.screens.battle.playing import FRIENDS, fight_round, opened, orders, pixel

GATE = """
    ############
    #a..+......#
    ##########+#
    #1.........#
    ############
"""
DOOR = 4, 1
MESSAGE = "<b>Strike</b> {now}, 100%s!"


def gate(picture=GATE, **level):
    return drawn(picture, red="battle-axe", stances={"b1": "hold"}, **level)


def late(level, side, round_=2, message=""):
    fighters = tuple(replace(man, group="late") if man.side == side else man for man in level.fighters)
    return replace(level, fighters=fighters, events=(LevelEvent(round=round_, arrive="late", message=message),))


def test_a_click_beyond_a_barred_door_says_what_he_will_do_and_he_keeps_at_it():
    driver, scene = opened(Session(gate(doors=(Door(DOOR, "blue", 12),)), seed=1))
    driver.click_at(pixel(scene, (6, 1)))
    assert driver.sees("Goes 2 tiles, and stops to hit the door for 8, leaving 4.") and not driver.audit()
    fight_round(driver, scene)
    assert driver.sees("Stays to break the door down.") and driver.sees("it takes 1 blow of 8")
    fight_round(driver, scene)
    assert driver.sees("r1 broke a door.") and not driver.sees("Break the door")
    fight_round(driver, scene)
    assert scene.session.view.fighters["r1"].at == (6, 1)


HANDS = {
    "card": lambda driver, scene: driver.click("Door"),
    "click": lambda driver, scene: driver.click_at(pixel(scene, DOOR)),
    "key": lambda driver, scene: driver.press("o"),
    "cursor": lambda driver, scene: driver.press("right", "enter"),
    "pad": lambda driver, scene: (driver.pad("right"), driver.pad("a")),
}


@pytest.mark.parametrize("hand", HANDS)
def test_the_door_order_is_given_by_any_hand(hand):
    driver, scene = opened(Session(gate(GATE.replace("a..+", "..a+")), seed=1))
    assert driver.sees("Open the door")
    HANDS[hand](driver, scene)
    assert orders(scene)["r1"] == Order(Action.DOOR, towards=DOOR)


def test_he_who_shuts_a_door_in_a_fight_is_told_the_risk_and_then_stays_behind_it():
    level = drawn("...#..\n.1a/..\n...#..")
    driver, _ = opened(Session(level, dice=LoadedDice({"b1": 12})))
    driver.click("Door")
    assert driver.sees("Shut the door") and driver.sees("a wound spoils it. Loses") and not driver.audit()
    session = Session(gate(GATE.replace("a..+", "..a/")), seed=1)
    plan = session.plan("red")
    plan.give("r1", plan.order_for("r1", Action.DOOR))
    session.fight(plan, {})
    assert session.plan("red").orders["r1"] == WAIT


def test_seeking_a_replay_shows_the_map_and_the_cast_of_that_round():
    session = Session(late(gate(doors=(Door(DOOR, "blue", 12),)), "blue", 3), seed=1, saved=False)
    for path in (((2, 1), (3, 1), DOOR), (DOOR,), (DOOR,), ((5, 1),)):
        session.fight({"r1": Order(Action.MARCH, path=path)}, {})
    driver = Driver(lambda app: ReplayScene(app, session.replay()))
    for index, strength in ((3, 0), (1, 4), (2, 0), (0, 12)):
        driver.scene.seek(index)
        actors = driver.scene.board_frame.board.actors
        assert (actors.doors[DOOR].strength, actors.board.is_floor(DOOR)) == (strength, not strength)
        assert ("b1" in actors.by_id, "b1" in actors.due) == (index >= 3, index < 3)


def test_an_arrival_is_counted_down_and_announced_and_its_message_stays_text():
    driver, scene = opened(Session(late(gate(), "blue", message=MESSAGE), seed=1))
    driver.press("t", "i", "m", "z", "h")
    assert driver.sees("1 more for Blue in 2 rounds") and driver.sees("No foe is here yet.") and not driver.audit()
    fight_round(driver, scene)
    assert driver.sees("1 more for Blue after this round") and not driver.sees(MESSAGE)
    driver.until(lambda: scene.awaits_orders)
    driver.press("space")
    driver.until(lambda: driver.sees(MESSAGE))
    driver.press("l")
    assert isinstance(driver.scene, LogScene) and driver.sees(MESSAGE)
    driver.press("l")
    driver.until(lambda: scene.awaits_orders)
    assert "horn" in driver.sounds and driver.sees(f"b1 arrived. {MESSAGE}") and not driver.sees("more for Blue")


@pytest.mark.parametrize("players", [None, FRIENDS])
def test_a_player_with_nobody_on_the_board_has_no_turn_until_they_come(players):
    driver, scene = opened(Session(late(gate(), "red", 1), players, seed=1))
    if players:
        driver.click("I am Blue")
        driver.until(lambda: scene.awaits_orders)
        driver.click("Fight")
        driver.click("Play the round")
        driver.click("Skip")
        driver.click("I am Red")
    driver.until(lambda: scene.awaits_orders)
    assert scene.session.view.state.round == 2 and list(orders(scene)) == ["r1"]


@pytest.mark.parametrize("more", [0, 5])
def test_each_objective_shows_its_progress_a_lost_one_says_so_and_the_result_lists_them(more):
    level = gate(round_limit=3).with_objectives(
        Objective("red", "hold", ((1, 1),), rounds=2),
        Objective("red", "hold", ((1, 1),), bonus=True),
        Objective("blue", "hold", ((9, 1),), rounds=3),
        *(Objective("blue", "escape", ((5 + index, 1),)) for index in range(more)),
    )
    driver, scene = opened(Session(late(level, "blue", 3, "x " * 200) if more else level, seed=1))
    assert driver.sees("Held 0 of 2") and driver.sees("Bonus") and not driver.sees("Can no longer be done")
    driver.press("w")
    fight_round(driver, scene)
    assert driver.sees("Held 1 of 2") and driver.sees("Can no longer be done") and not driver.audit()
    fight_round(driver, scene)
    assert driver.sees("Victory") and driver.sees("Red, bonus: Hold") and not driver.audit()
    assert [driver.texts().count(word) for word in ("met", "not met")] == [2, 1 + more]


def test_a_bonus_shows_its_progress_and_then_that_it_is_won():
    level = gate().with_objectives(Objective("red", "hold", ((1, 1),), bonus=True))
    driver, scene = opened(Session(level, seed=1))
    assert "Bonus" in driver.texts() and driver.sees("Held 0 of 1")
    driver.press("w")
    fight_round(driver, scene)
    assert driver.sees("Bonus won") and not driver.audit()


def test_the_tag_of_a_foe_at_a_door_says_what_he_will_do_to_it():
    level = drawn("#########\n#a...+1.#\n#########", blue="battle-axe", doors=(Door((5, 1), "red", 30),))
    _, scene = opened(Session(level, seed=1))
    tags = [mark for mark in reading_marks(scene.phase.screen.reading, "r1") if isinstance(mark, Tag)]
    assert [tag.texts[0] for tag in tags] == ["hits the door"]
