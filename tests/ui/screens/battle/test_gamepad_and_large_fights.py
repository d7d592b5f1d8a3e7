"""The battle screen with a gamepad, with a large band, and with the widest grid of odds."""

from itertools import pairwise

import pytest

from game.modes.battle.session import Session
from game.rules.orders import Action
from game.ui.screens.battle.dialogs import PauseMenu
from game.ui.screens.battle.ordering import Ordering
from game.ui.screens.battle.result import ResultScene
from tests.benchmarks.frames import level as forty
from tests.drawn import LoadedDice, drawn, kit
from tests.ui.screens.battle.playing import FRIENDS, YARD, opened, orders, pixel


def test_a_skirmish_by_gamepad_alone():
    weak = {id_: kit("broadsword", health=5) for id_ in ("r1", "r2", "b1", "b2")}
    driver, scene = opened(Session(drawn(YARD, kits=weak), {"red": "human", "blue": "recruit"}, seed=4))
    driver.until(lambda: scene.awaits_orders)
    for button in ("rt", "right", "right", "a"):
        driver.pad(button)
    assert orders(scene)["r2"].path[-1] == (3, 3)
    driver.pad("rb")
    while driver.ui.input.focused != "Wait":
        driver.pad("rb")
        assert driver.ui.input.time < 10
    driver.pad("a")
    assert orders(scene)["r2"].action is Action.WAIT
    driver.pad("b")
    driver.pad("b")
    assert isinstance(driver.scene, PauseMenu)
    driver.pad("a")
    while not scene.session.result:
        driver.until(lambda: scene.awaits_orders)
        driver.pad("start")
        driver.until(lambda: scene.playback)
        driver.pad("start")
    driver.until(lambda: isinstance(driver.scene, ResultScene))
    driver.wait(1)
    driver.pad("a")
    assert driver.scene is not scene and not driver.scene.session.rounds


def test_a_large_band_is_previewed_only_where_the_cursor_rests(monkeypatch):
    monkeypatch.setattr("game.ui.screens.battle.order_screen._LARGE_BAND", 10)
    driver, scene = opened(Session(forty(), {"red": "human", "blue": "recruit"}, seed=1, saved=False))
    driver.until(lambda: scene.awaits_orders)
    driver.press("a")
    tried, start_preview = [], Ordering.start_preview
    monkeypatch.setattr(
        Ordering, "start_preview", lambda turn, pool: (tried.append(turn.cursor), start_preview(turn, pool))
    )
    for x in range(11, 15):
        driver.move(pixel(scene, (x, 8)))
    driver.wait(0.4)
    assert tried == [(14, 8)] and len(scene.phase.screen.turn.preview()[0]) == 20


@pytest.mark.parametrize("foe", ["broadsword", "broadsword+shield"])
def test_the_columns_of_odds_are_named_on_one_line(foe):
    level = drawn(".....\n.a.1.\n.....", kits={"r1": kit("broadsword"), "b1": kit(foe)})
    driver, scene = opened(Session(level, dice=LoadedDice({"r1": 12, "b1": 12})))
    driver.until(lambda: scene.awaits_orders)
    driver.press("i")
    texts = driver.texts()
    shown = driver.ui.canvas.audit.shown[texts.index("if the foe…") + 1 : texts.index("Other") + 1]
    names = [each.ink[0] for each in shown]
    assert len(names) >= 7 and not driver.audit()
    assert all(a.right < b.left and abs(a.centery - b.centery) < 4 for a, b in pairwise(names))


def test_a_double_press_at_the_hand_over_does_not_spend_the_turn():
    driver, scene = opened(Session(drawn(YARD), FRIENDS, seed=4))
    driver.press("space", "space")
    assert driver.scene is scene and scene.phase.screen.turn.plan.side == "red"


def test_suggested_orders_stay_suggestions_after_a_save():
    session = Session(drawn(YARD), {"red": "human", "blue": "recruit"}, seed=4)
    plan = session.plan("red")
    plan.send(["r2"], (9, 4))
    session.fight(plan, {})
    kept, resumed = session.plan("red"), Session.resume(session.save()).plan("red")
    assert (resumed.orders, resumed.chosen) == (kept.orders, kept.chosen) and "r1" not in kept.chosen
