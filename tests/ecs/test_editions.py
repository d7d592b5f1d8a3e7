"""What the second edition changes in an exchange, and that the first has none of it."""

import pytest

from game.lab.batch import Batch
from game.rules.events import Fell, Shaken, Wounded
from game.rules.orders import Action, Order
from tests.drawn import RULES, battle, drawn, fight, kit, only

READY, SLOW = {"r1": 12, "r2": 12, "b1": 12}, {"r1": 1, "b1": 1}
ROUT = {"r1": 12, "b1": 1}
SET_UP, FEND, STRIKE = (Order(action, "b1") for action in (Action.SET_UP, Action.FEND, Action.STRIKE))


@pytest.mark.parametrize(
    ("edition", "speed", "die", "damages"),
    [(2, READY, 7, []), (2, READY, 8, [(4,)]), (2, READY, 12, [(4, 2)]), (2, SLOW, 12, []), (1, READY, 12, [])],
)
def test_a_ready_set_up_ripostes_with_its_further_levels_and_keeps_its_edge(edition, speed, die, damages):
    fought = battle("a1", speed=speed | {"b1": 12}, test={"r1": die}, rules=RULES.in_edition(edition))
    wounds = only(fight(fought, r1=SET_UP, b1=Order(Action.STRIKE, "r1")), Wounded)
    assert [wound.damages for wound in wounds] == damages and all(wound.riposte for wound in wounds)
    assert fought.view.fighters["r1"].edge == 2


def test_one_who_cannot_attack_does_not_riposte():
    fought = battle("a..1", red="dagger", blue="spear", speed={"r1": 12, "b1": 1}, test=ROUT)
    assert fought.view.engagements["r1"]["b1"].roll.ready
    assert not only(fight(fought, r1=SET_UP), Wounded)


def test_a_riposte_lands_with_the_strikes_so_one_who_falls_still_lands_it():
    fought = battle(
        "2a1", red=kit("short-sword", health=1), speed=READY | {"b2": 12}, test={"r1": 10, "b1": 1, "b2": 12}
    )
    events = fight(fought, r1=SET_UP, b1=Order(Action.STRIKE, "r1"), b2=Order(Action.STRIKE, "r1"))
    assert [(wound.by, wound.riposte) for wound in only(events, Wounded)] == [("r1", True), ("b2", False)]
    assert [fell.fighter for fell in only(events, Fell)] == ["r1"]


@pytest.mark.parametrize(
    ("edition", "speed", "reply", "shaken"),
    [
        (2, SLOW, Order(Action.CLOSE, "r1"), True),
        (2, SLOW, Order(Action.RUSH, "r1"), True),
        (2, SLOW, Order(Action.TRICK, "r1"), False),
        (2, SLOW, Order(Action.CLOSE, "r2"), False),
        (2, READY, Order(Action.CLOSE, "r1"), False),
        (1, SLOW, Order(Action.CLOSE, "r1"), False),
    ],
)
def test_a_fend_that_cannot_hit_shakes_only_a_foe_who_came_at_him(edition, speed, reply, shaken):
    fought = battle("a.1.b", blue="mace+shield", speed=speed, test=ROUT, rules=RULES.in_edition(edition))
    events = fight(fought, r1=FEND, b1=reply)
    assert only(events, Shaken) == ([Shaken("b1", "r1", Action.FEND)] if shaken else [])
    assert fought.view.fighters["b1"].edge == (-3 if shaken else 0)


@pytest.mark.parametrize(
    ("edition", "armour", "damages"), [(1, 0, (5, 5, 5)), (2, 0, (5, 3, 3)), (2, 1, (4, 2, 2)), (2, 4, (1, 1, 1))]
)
def test_further_hits_do_half_of_the_first_rounded_up(edition, armour, damages):
    blue, rules = kit("mace", armour=armour, health=20), RULES.in_edition(edition)
    fought = battle("a.1", red="broadsword", blue=blue, speed=READY, test=ROUT, rules=rules)
    (wound,) = only(fight(fought, r1=STRIKE), Wounded)
    assert (wound.damages, wound.riposte, wound.health) == (damages, False, 20 - sum(damages))


@pytest.mark.parametrize(
    ("picture", "least", "most"),
    [
        ("################\ncba..........123\n################", 0.9, 1),
        (
            "................\n................\na..............1\nb..............2\nc..............3\n"
            + "................\n" * 2,
            0,
            0.35,
        ),
    ],
    ids=["tunnel", "field"],
)
def test_three_daggers_beat_three_halberds_in_a_tunnel_and_lose_in_a_field(picture, least, most):
    tally = Batch(drawn(picture, red="dagger", blue="halberd")).fight(range(40))
    assert least <= tally.wins("red") / tally.battles <= most
