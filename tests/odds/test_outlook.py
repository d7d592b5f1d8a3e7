"""The round's outlook, against what the engine does with every throw of the dice."""

from dataclasses import replace
from itertools import product

import pytest

from game.battle import Battle
from game.odds.intent import Intent, certain_intents
from game.odds.order_reasons import card_value, reason_for
from game.odds.outlook import Outlook
from game.rules.legality import legal_aims
from game.rules.orders import Action, Order
from game.rules.ruleset import Ruleset
from game.rules.view import View
from tests.drawn import LoadedDice, battle

STRIKE, FEND, CLOSE, SET_UP, TRICK = Action.STRIKE, Action.FEND, Action.CLOSE, Action.SET_UP, Action.TRICK
READY = dict.fromkeys(("r1", "r2", "b1", "b2", "b3"), 12)


def position(picture, edition=2, speed=READY, health=None, **level):
    view = battle(picture, speed=speed, rules=Ruleset().in_edition(edition), **level).view
    men = tuple(replace(man, health=(health or {}).get(man.id, man.health)) for man in view.state.fighters)
    return View(view.level, replace(view.state, fighters=men))


def fought(view, orders, intents):
    """Each fighter's chance of falling and mean loss of health, over all test dice and all the intents' orders."""
    falls, wounds = dict.fromkeys(view.fighters, 0.0), dict.fromkeys(view.fighters, 0.0)
    for drawn in product(*(intent.chances.items() for intent in intents.values())):
        blue, chance = dict(zip(intents, (order for order, _ in drawn), strict=True)), 12.0 ** -len(view.fighters)
        for _, each in drawn:
            chance *= each
        for faces in product(range(1, 13), repeat=len(view.fighters)):
            dice = LoadedDice(test=dict(zip(view.fighters, faces, strict=True)))
            left = {man.id: man.health for man in Battle.imagine(view, dice).fight(orders, blue).after.fighters}
            for id_, man in view.fighters.items():
                falls[id_] += chance * (id_ not in left)
                wounds[id_] += chance * (man.health - left.get(id_, 0))
    return falls, wounds


CASES = {
    "two foes against one die": (
        lambda: position("1a2", blue="broadsword", health={"r1": 11}),
        {"r1": Order(SET_UP, "b1")},
        {"b1": Order(STRIKE, "r1"), "b2": Order(STRIKE, "r1")},
    ),
    "the first edition": (
        lambda: position("1a2", 1, health={"r1": 11}),
        {"r1": Order(STRIKE, "b2")},
        {"b1": Order(STRIKE, "r1"), "b2": Order(FEND, "r1")},
    ),
    "a pit": (
        lambda: position("1a^", blue="mace+shield"),
        {"r1": Order(TRICK, "b1")},
        {"b1": Intent.mixed({Order(Action.RUSH, "r1"): 1, Order(STRIKE, "r1"): 1})},
    ),
    "a friend fells the foe before he closes": (
        lambda: position("a.1b", red="broadsword", health={"r1": 5, "b1": 6}),
        {"r1": Order(SET_UP, "b1"), "r2": Order(STRIKE, "b1")},
        {"b1": Order(CLOSE, "r1")},
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_every_fighters_danger_is_what_the_engine_gives(case):
    make, orders, foes = CASES[case]
    view = make()
    intents = {id_: each if isinstance(each, Intent) else Intent.certain(each) for id_, each in foes.items()}
    outlook, (falls, wounds) = Outlook(view, orders, intents), fought(view, orders, intents)
    assert 0 < falls["r1"] < 1
    for id_ in view.fighters:
        assert outlook.danger(id_)[:2] == pytest.approx((falls[id_], wounds[id_])), id_


def test_each_card_deals_and_takes_what_the_engine_gives():
    view = position("....\n.a.1\n....", red="spear", blue="broadsword", health={"r1": 9, "b1": 8})
    intents = {"b1": Intent.mixed({Order(STRIKE, "r1"): 4, Order(CLOSE, "r1"): 1})}
    choices = Outlook(view, {}, intents).choices("r1", "b1")
    assert [each.order.action for each in choices] == legal_aims(view, "r1", "b1")
    for each in choices:
        falls, wounds = fought(view, {"r1": each.order}, intents)
        assert (each.deals, each.fells) == pytest.approx((wounds["b1"], falls["b1"])), each.order
        assert each.danger[:2] == pytest.approx((falls["r1"], wounds["r1"])), each.order


def test_a_foe_who_eyes_another_is_no_danger():
    view = position("a1b")
    outlook = Outlook(view, {"r1": Order(STRIKE, "b1")}, certain_intents({"b1": Order(STRIKE, "r2")}))
    assert outlook.danger("r1") == (0, 0, 0, (), ())
    assert outlook.danger("r2").foes == ("b1",)
    assert reason_for(outlook, "r1", outlook.of("r1", Order(STRIKE, "b1"))).text == "the foe is distracted"


@pytest.mark.parametrize("action", [STRIKE, SET_UP, TRICK, Action.WITHDRAW])
def test_the_worst_case_is_the_worst_of_all_that_the_foes_could_do(action):
    view = position(".3...\n1a.2.\n.....", kits={"b2": "spear", "b3": "mace+shield"}, health={"r1": 13})
    orders, foes = {"r1": Order(action, "b1")}, list(view.engagements["r1"])
    cases = [
        Outlook(view, orders, {foe: Intent.certain(Order(each, "r1")) for foe, each in zip(foes, case, strict=True)})
        for case in product(*(legal_aims(view, foe, "r1") for foe in foes))
    ]
    worst = Outlook(view, orders, None)
    assert len(foes) == 3 and worst.worst_case
    assert worst.danger("r1")[:2] == max(case.danger("r1")[:2] for case in cases)
    assert worst.of("r1", orders["r1"]).deals == pytest.approx(min(c.of("r1", orders["r1"]).deals for c in cases))


def test_the_reasons_name_the_counters_to_the_likeliest_order():
    view = position(".a1.")

    def reasons(reply):
        outlook = Outlook(view, {}, certain_intents({"b1": Order(reply, "r1")}))
        return {each.order.action: reason_for(outlook, "r1", each) for each in outlook.choices("r1", "b1")}

    assert reasons(STRIKE)[SET_UP] == ("counters Strike", "good")
    assert reasons(STRIKE)[TRICK] == ("Strike beats it", "bad")
    assert reasons(SET_UP)[TRICK] == ("counters Set up", "good")
    assert reasons(SET_UP)[STRIKE] == ("Set up counters it", "bad")
    assert reasons(TRICK)[STRIKE] == ("beats Dirty trick", "good")


@pytest.mark.parametrize("speed", [1, 12])
def test_the_colour_of_a_reason_agrees_with_the_figures_against_the_whole_intent(speed):
    view = battle(".a.1.", speed={"r1": speed, "b1": 12}).view
    for likeliest, other in product((STRIKE, SET_UP, TRICK, CLOSE), repeat=2):
        chances = {Order(likeliest, "r1"): 55, Order(other, "r1"): 45}
        outlook = Outlook(view, {}, {"b1": Intent.mixed(chances)})
        worst, *_, best = sorted(outlook.choices("r1", "b1"), key=card_value)
        if card_value(worst) < card_value(best):
            assert reason_for(outlook, "r1", worst).tone != "good" and reason_for(outlook, "r1", best).tone != "bad"
