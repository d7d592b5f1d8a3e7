"""Shown odds are the engine's."""

import random
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from icepool import d12

from game.battle import Battle
from game.odds.forecast import Prospect, forecast, odds_table
from game.rules.events import Fell, Wounded
from game.rules.events import Tested as Rolled
from game.rules.legality import legal_aims
from game.rules.orders import FOOTWORK, Action, Order
from game.rules.view import View
from tests.drawn import RULES, battle, only
from tests.positions import random_battles


class Throw:
    def __init__(self, tests, lot):
        self.tests, self.lot = tests, lot

    def roll(self, round_, fighter, purpose, sides):
        return self.tests.get(fighter, 1) if purpose == "test" else min(self.lot, sides)


def by_the_engine(view, red, blue, orders, lots=(1,)):
    tallies = {red: Counter(), blue: Counter()}
    given = [{id_: order for id_, order in orders.items() if id_[0] == letter} for letter in "rb"]
    for red_die, blue_die, lot in product(range(1, 13), range(1, 13), lots):
        events = Battle.imagine(view, Throw({red: red_die, blue: blue_die}, lot)).fight(*given).events
        for id_, tally in tallies.items():
            wounds = [wound for wound in only(events, Wounded) if wound.by == id_]
            tally["win"] += any(test.winner == id_ for test in only(events, Rolled))
            tally["wound"] += bool(wounds)
            tally["fell"] += any(fell.by == id_ for fell in only(events, Fell))
            tally["damage"] += sum(wound.total for wound in wounds)
    return [Prospect(**{key: Fraction(n, 144 * len(lots)) for key, n in tally.items()}) for tally in tallies.values()]


def lot_matters(view, orders):
    for id_, order in orders.items():
        if order.action in FOOTWORK and view.engagements[id_][order.foe].roll.ready:
            spaces = [view.space(id_, order.foe, None, orders, lot) for lot in range(4)]
            steps = [space.further() if order.action is Action.WITHDRAW else space.closer() for space in spaces]
            if len({step and step.gap for step in steps}) > 1:
                return True
    return False


def test_odds_equal_the_engines_over_all_144_throws():
    rng, seen = random.Random(1), Counter()
    views = [View(level, fought.before) for level, rounds in random_battles(24) for fought in rounds[:3]]
    for view in (view for view in views if view.state.engagements):
        pair = rng.choice(view.state.engagements)
        orders = {}
        for id_, foe in ((pair.red, pair.blue), (pair.blue, pair.red)):
            if action := min([*legal_aims(view, id_, foe, {}), None], key=lambda action: seen[action] + rng.random()):
                orders[id_] = Order(action, foe)
            seen[action] += 1
        lots = range(1, 13) if lot_matters(view, orders) else (1,)
        shown = forecast(view, pair.red, pair.blue, orders)
        assert [shown.own, shown.foe] == by_the_engine(view, pair.red, pair.blue, orders, lots)
    assert len(seen) == 9 and min(seen.values()) >= 3


def test_odds_are_averaged_over_the_lot_for_a_step():
    view = battle("T....\n.....\n..a.1\n.....\n.....".replace("..a.1", ".~a.1"), red="spear", speed={"r1": 12}).view
    orders = {"r1": Order(Action.WITHDRAW, "b1")}
    assert lot_matters(view, orders)
    shown = forecast(view, "r1", "b1", orders)
    assert [shown.own, shown.foe] == by_the_engine(view, "r1", "b1", orders, range(1, 13))


def test_a_shove_into_a_pit_fells_without_a_wound():
    view = battle("a1^", red="mace+shield", speed={"r1": 12}).view
    own = forecast(view, "r1", "b1", {"r1": Order(Action.RUSH, "b1")}).own
    assert own.fell == own.win > 0 == own.wound


@pytest.mark.parametrize(
    ("reply", "bonuses"),
    [
        (Action.STRIKE, (3, 3)),
        (Action.SET_UP, (3, 5)),
        (Action.TRICK, (1, -1)),
        (Action.FEND, (1, 1)),
        (None, (-1, -1)),
    ],
)
@pytest.mark.parametrize(("edition", "damages"), [(1, (0, 4, 8, 12)), (2, (0, 4, 6, 8))])
def test_odds_agree_with_icepool(reply, bonuses, edition, damages):
    view, bonus = battle("a1", speed={"r1": 12, "b1": 12}, rules=RULES.in_edition(edition)).view, bonuses[edition - 1]
    shown = odds_table(view, "r1", "b1")[Action.STRIKE][reply]
    margin = (d12 + 3) - (d12 + bonus)
    hits = margin.map(lambda lead: max(0, min(3, (lead + 2) // 3)))
    assert shown.own.win == shown.own.wound == margin.probability(">", 0)
    assert shown.foe.win == (margin.probability("<", 0) if reply else 0)
    assert shown.own.damage == hits.map(lambda count: damages[count]).mean()


def test_every_cell_of_the_table_is_the_engines():
    view = battle("...\na.1\n...", red="dagger+shield", blue="spear", speed={"r1": 12, "b1": 11}).view
    table = odds_table(view, "r1", "b1", {})
    assert None in table and Action.RUSH in table
    for action in (Action.CLOSE, None):
        for reply, shown in table[action].items():
            orders = {id_: Order(aim, foe) for id_, aim, foe in (("r1", action, "b1"), ("b1", reply, "r1")) if aim}
            assert [shown.own, shown.foe] == by_the_engine(view, "r1", "b1", orders)
