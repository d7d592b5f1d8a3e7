"""Danger, intents, cards, framing and standing orders, as the screen shows them."""

from itertools import count

import pygame
import pytest

from game.ai.intents import intents_of
from game.modes.battle.coach import Coach
from game.modes.battle.reading import Reading
from game.modes.battle.session import Session
from game.odds.intent import Intent
from game.odds.outlook import Outlook
from game.rules.orders import ACTION_NAMES, WAIT, Action, Order
from game.text.chances import percent
from game.text.names import names_of
from game.ui.board import marks
from game.ui.board.figures import flattened
from game.ui.screens.battle.order_marks import order_marks, reading_marks
from game.ui.screens.battle.scene import BattleScene
from tests.drawn import LoadedDice, drawn, kit
from tests.ui.driver import Driver
from tests.ui.screens.battle.playing import YARD, fight_round, opened, orders, pixel

READY = dict.fromkeys(("r1", "r2", "b1", "b2", "b3"), 12)
RINGED = "a.........\n......1...\n.....2b3..\n.........."


def ringed(foe="veteran"):
    level = drawn(RINGED, kits={"r2": kit("broadsword", health=3)})
    return opened(Session(level, {"red": "human", "blue": foe}, dice=LoadedDice(READY)))


def headline(driver):
    texts = driver.texts()
    start = next(index for index, text in enumerate(texts) if "most in danger" in text.lower())
    return " ".join(texts[start : start + 2])


def test_the_most_endangered_is_chosen_and_named_with_all_who_eye_him():
    driver, scene = ringed()
    screen, view = scene.phase.screen, scene.session.view
    intents = intents_of("veteran", view, "blue")
    assert screen.turn.fighter == "r2" and not driver.audit()
    for foe, intent in intents.items():
        assert f"{scene.names[foe]} ({ACTION_NAMES[intent.likeliest.action]} " in headline(driver)
    shown = list(reading_marks(screen.reading, "r2"))
    assert {(mark.fighter, mark.foe) for mark in shown if isinstance(mark, marks.Aim)} == {(f, "r2") for f in intents}


def test_the_danger_on_a_fighter_follows_his_order_and_is_the_cards():
    driver, scene = ringed()
    view, seen = scene.session.view, set()
    for card in ("Strike", "Set up", "Dirty trick"):
        driver.click(card)
        falls = percent(Outlook(view, orders(scene), intents_of("veteran", view, "blue")).danger("r2").falls)
        tag = next(mark for mark in reading_marks(scene.phase.screen.reading, "r2") if isinstance(mark, marks.Tag))
        assert (tag.fighter, tag.texts[0]) == ("r2", falls) and falls in driver.texts()
        seen.add(falls)
    assert len(seen) > 1


def test_against_the_master_there_is_no_intent_but_the_worst_case_and_his_last_orders():
    driver, scene = opened(Session(drawn("a.1"), {"red": "human", "blue": "master"}, dice=LoadedDice(READY)))
    scene.session.fight({}, {"b1": Order(Action.SET_UP, "r1")})
    driver, scene = opened(scene.session)
    assert headline(driver).startswith("At worst") and "(last: Set up)" in headline(driver)
    assert not any(isinstance(mark, marks.Aim) for mark in reading_marks(scene.phase.screen.reading, "r1"))


@pytest.mark.parametrize("size", [(1280, 720), (2560, 1440)])
def test_figures_are_large_in_a_scattered_fight_and_the_rest_are_marked(size):
    rows = ["." * 40] * 9
    level = drawn("\n".join(["a1..c3".ljust(40, "."), *rows, *rows, "b2..d4".rjust(40, ".")]))
    driver, scene = opened(Session(level, dice=LoadedDice(READY)), size)
    board = scene.board_frame.board
    for actor in board.actors.by_id.values():
        body = flattened(actor.parts(board.camera.size)).image.get_bounding_rect()
        assert body.height >= 70 * size[1] / 720
    marker = next(spot.id for spot in driver.spots() if spot.id.startswith("out of view r"))
    driver.click(marker)
    fighter = scene.phase.screen.turn.fighter
    assert marker.endswith(fighter) and board.camera.rect.collidepoint(pixel(scene, board.actors.by_id[fighter].at))


def test_waypoints_hold_and_undo_by_mouse_and_by_keys():
    driver, scene = opened()
    driver.click_at(pixel(scene, (1, 0)))
    driver.post(pygame.KEYDOWN, scancode=225, key=pygame.K_LSHIFT, mod=pygame.KMOD_LSHIFT, unicode="")
    driver.click_at(pixel(scene, (0, 4)))
    driver.post(pygame.KEYUP, scancode=225, key=pygame.K_LSHIFT, mod=0, unicode="")
    assert scene.phase.screen.turn.plan.stops("r1") == ((1, 0), (0, 4))
    driver.click("Hold")
    assert orders(scene)["r1"] == WAIT
    driver.click("Undo")
    assert orders(scene)["r1"].path[-1] == (0, 4)
    driver.press("s", "e", "down", "shift+enter", "right", "shift+enter")
    assert scene.phase.screen.turn.plan.stops("r2") == ((1, 4), (2, 4))
    fight_round(driver, scene)
    assert scene.phase.screen.turn.plan.posts == {"r1": (1, 1)}


def test_relieve_is_one_click():
    driver, scene = opened(Session(drawn("####\n.ba1\n####"), dice=LoadedDice(READY)))
    driver.click("Relieve")
    assert orders(scene) == {"r1": Order(Action.WITHDRAW, "b1", (1, 1)), "r2": WAIT}
    assert driver.sees("r2 relieves r1.  They trade places this round") and not driver.audit()
    driver.hover("Undo")
    assert driver.sees("Take back Relieve for r1.")
    driver.click("Undo")
    assert scene.phase.screen.turn.chosen == ["r1"] and not driver.sees("relieves")


def test_of_several_chosen_the_panel_shows_the_most_endangered():
    driver, scene = ringed()
    scene.phase.screen.turn.choose("r1", "r2")
    driver.settle()
    assert driver.sees("to fall, and loses about") and not driver.sees("Cannot be hurt")


def test_arrows_are_weighted_by_harm():
    level = drawn(RINGED, kits={"r2": kit("broadsword", health=3)})
    session = Session(level, dice=LoadedDice(READY | {"b3": 1}))
    strike, trick = Order(Action.STRIKE, "r2"), Order(Action.TRICK, "r2")
    intents = {"b1": Intent.mixed({strike: 1, trick: 1}), "b2": Intent.certain(strike), "b3": Intent.certain(trick)}
    plan = session.plan("red")
    plan.give("r2", WAIT)
    shown = list(reading_marks(Reading(plan, intents, names_of(level)), "r2"))
    styles = {mark.fighter: mark.style for mark in shown if isinstance(mark, marks.Aim)}
    tags = {mark.fighter: mark for mark in shown if isinstance(mark, marks.Tag)}
    assert styles == {"b1": "grave", "b2": "deadly", "b3": "harmless"}
    assert (tags["b2"].texts[0], tags["b3"].style) == ("Worst: Strike 100%", "quiet")


def test_a_fighter_who_is_eyed_but_cannot_be_hurt_is_told_why():
    driver, _ = opened(Session(drawn("a1"), dice=LoadedDice({"r1": 12, "b1": 1})))
    assert driver.sees("Cannot be hurt") and driver.sees("b1 is not ready to wound.")


def test_the_face_card_gives_the_order_whose_figures_it_shows():
    level = drawn("1a2", kits={"r1": kit("short-sword", health=4)})
    driver, scene = opened(Session(level, dice=LoadedDice(READY | {"b1": 1})))
    driver.click_at(pixel(scene, (0, 0)))
    reading = scene.phase.screen.reading
    before, offer = reading.dangers["r1"], reading.safer_turn("r1", "b1")
    assert driver.sees("Face b2") and percent(offer.danger.falls) in driver.texts() and not driver.audit()
    driver.click("Face")
    assert reading.dangers["r1"] == offer.danger and offer.danger.falls < before.falls and not driver.sees("Face b")


def test_the_numbers_open_on_the_foe_of_his_order_wherever_the_mouse_rests():
    driver, scene = ringed()
    turn = scene.phase.screen.turn
    foe = orders(scene)["r2"].foe
    driver.move(pixel(scene, next(man.at for man in turn.view.band("blue") if man.id != foe)))
    driver.press("i")
    assert turn.pair() == ("r2", foe)


def test_the_mark_where_a_march_is_halted_names_the_foe():
    _, scene = opened(Session(drawn("a....1")))
    screen = scene.phase.screen
    screen.turn.give(Action.MARCH)
    paths = [mark for mark in order_marks(screen.turn, screen.hints, screen.reading) if isinstance(mark, marks.Path)]
    assert [(path.halted, path.label) for path in paths] == [(True, "r1 meets b1")]


def test_the_threat_overlay_is_shown_on_request():
    driver, scene = opened(Session(drawn(YARD), seed=4))
    spot = pixel(scene, (6, 4))
    before = driver.ui.surface.get_at(spot)
    driver.press("z")
    driver.step(2)
    assert driver.ui.surface.get_at(spot) != before


def test_the_fallen_keep_a_grey_chip():
    level = drawn("a1.......b", kits={"r1": kit("dagger", health=1)})
    session = Session(level, dice=LoadedDice(READY, {"r1": 1, "b1": 12}))
    session.fight({}, {"b1": Order(Action.STRIKE, "r1")})
    driver, _ = opened(session)
    assert driver.sees("fell in round 1") and not driver.audit()


def test_every_panel_is_painted_on_a_machine_so_slow_that_each_frame_is_late(monkeypatch):
    monkeypatch.setattr("game.ui.widgets.cached_regions.thread_time", count().__next__)
    driver = Driver()
    driver.ui.canvas.audit = None
    driver.app.push(BattleScene(driver.app, Session(drawn("a.1"), seed=1)))
    driver.step(30)
    assert {"Set up", "Undo", "Threats", "Hint", "Fight"} <= {spot.id for spot in driver.spots()}


def facing(picture, reply, speed, **level):
    class Told(Coach):
        def intents(self, session, side):
            return {"b1": Intent.certain(Order(reply, "r1"))}

    return opened(Session(drawn(picture, **level), dice=LoadedDice(speed)), coach=Told())


def test_a_poor_default_is_noted_by_the_fight_button_until_an_order_is_given():
    driver, _ = facing("..a1..", Action.SET_UP, READY)
    driver.until(lambda: driver.sees("r1 has a much better card"), seconds=3)
    driver.until(lambda: driver.sees("is only the default"), seconds=3)
    driver.press("1")
    assert not driver.sees("much better card")


def test_with_no_wounds_at_stake_the_cards_say_what_each_order_gains():
    driver, _ = facing("..a1..", Action.SET_UP, {"r1": 1, "b1": 1})
    assert driver.sees("No wounds are at stake") and driver.sees("+2 Speed and tests next round")
    assert "0%" not in driver.texts()


def test_a_foe_who_is_ready_against_some_is_told_against_whom():
    driver, _ = facing("...\na1b\n...", Action.SET_UP, {"b1": 7}, kits={"r1": "pike", "r2": "dagger"})
    assert driver.sees("not ready vs r1")
