"""Who is engaged, who is at bay, and how that changes."""

import pytest

from game.battle import Battle
from game.rules.events import GotInside
from game.rules.events import Tested as Opposed
from game.rules.legality import IllegalOrder, Refusal, refusal
from game.rules.orders import Action, Order
from game.rules.reach import Reach
from game.rules.ruleset import Options, Ruleset
from tests.drawn import battle, drawn, fight, only

WINS, LOSES = {"r1": 12, "b1": 1}, {"r1": 1, "b1": 12}


def pair(fought, fighter="r1", foe="b1"):
    return fought.view.engagements[fighter][foe]


@pytest.mark.parametrize(
    ("picture", "floor", "distance"),
    [("a.......1", ".", 4), ("a,,,,,,,1", ",", 2), ("#########\na.......1\n#########", ".", 1)],
)
def test_a_halberd_fight_starts_at_extended_only_in_a_field(picture, floor, distance):
    fought = battle(picture, floor=floor, red="halberd", blue="dagger")
    while not fought.view.engagements["r1"]:
        fight(fought, b1=Order(Action.MARCH, "r1"))
    assert pair(fought).footing.gap.distance == distance


def test_each_pair_has_its_own_engagement_and_range():
    view = battle("1a..2", red="spear").view
    assert {foe: each.footing.gap.distance for foe, each in view.engagements["r1"].items()} == {"b1": 1, "b2": 3}


def test_only_a_weapon_that_reaches_extended_passes_friends_at_minus_2_in_all():
    assert not battle("ab.1", red="greatsword").view.engagements["r1"]
    assert "b2" not in battle("a1.2", red="spear").view.engagements["r1"]
    events = fight(battle("abc.1", red="spear"), r1=Order(Action.STRIKE, "b1"))
    assert only(events, Opposed)[0].first.terms == (("attack", 2), ("range", 1), ("past-friends", -2))


def test_a_fall_opens_the_line_to_the_man_behind():
    fought = battle("a1.2", red="greatsword", test=WINS)
    assert list(fought.view.engagements["r1"]) == ["b1"]
    while "b1" in fought.view.fighters:
        fight(fought, r1=Order(Action.FEND, "b1") if not pair(fought).roll.ready else Order(Action.STRIKE, "b1"))
    assert list(fought.view.engagements["r1"]) == ["b2"]


def test_readiness_stays_as_rolled_when_he_gets_inside():
    own = pair(battle("a.1", red="short-sword", blue="greatsword", speed={"r1": 8, "b1": 1}))
    assert (own.roll.total, own.roll.ready, own.roll.gain, own.footing.reach) == (8, False, "inside", Reach.INSIDE)


def test_out_of_range_he_gets_4_on_a_close_instead():
    fought = battle("a...1", red="dagger", blue="halberd", speed=WINS)
    assert pair(fought).footing.reach is Reach.AT_BAY
    events = fight(fought, r1=Order(Action.CLOSE, "b1"))
    assert only(events, Opposed)[0].first.terms == (("attack", 2), ("cannot-attack", -2), ("opening", 4))


def test_one_who_is_not_ready_cannot_strike_but_has_other_things_to_do():
    fought = battle("a1", speed=LOSES)
    before = fought.snapshot()
    with pytest.raises(IllegalOrder, match="r1 cannot Strike: he is not ready"):
        fight(fought, r1=Order(Action.STRIKE, "b1"))
    assert fought.snapshot() == before
    assert refusal(fought.view, "r1", Order(Action.SET_UP, "b1")) is None


@pytest.mark.parametrize("picture", ["a1", "a.1"])
def test_a_close_that_ends_at_distance_1_gets_the_shorter_inside(picture):
    fought = battle(picture, red="dagger", blue="spear", speed=LOSES, test=WINS)
    assert only(fight(fought, r1=Order(Action.CLOSE, "b1")), GotInside) == [GotInside("r1", "b1")]
    assert pair(fought).foe_roll.penalty == 6
    assert refusal(fought.view, "r1", Order(Action.CLOSE, "b1")) is Refusal.ALREADY_CLOSE


@pytest.mark.parametrize(
    ("action", "reach"), [(Action.WITHDRAW, Reach.HOLDING), (Action.DRAW, Reach.HOLDING), (Action.FEND, Reach.CROWDED)]
)
def test_the_longer_gets_free_by_retreating_or_drawing(action, reach):
    speed = dict(WINS)
    fought = battle("a1...", red="dagger", blue="spear/mace", speed=speed, test={"r1": 4, "b1": 10})
    assert pair(fought, "b1", "r1").footing.reach is Reach.CROWDED
    speed |= LOSES
    fight(fought, b1=Order(action, "r1"))
    assert pair(fought, "b1", "r1").footing.reach is reach


def test_without_reach_there_is_no_penalty_and_no_inside():
    own = pair(battle("a1", red="dagger", blue="pike", speed=WINS, rules=Ruleset(Options(reach=False))))
    assert (own.roll.total, own.roll.gain, own.footing.reach) == (17, None, Reach.EVEN)


def test_without_ranges_everyone_fights_at_distance_1_unmodified():
    rules = Ruleset(Options(ranges=False))
    assert not battle("a.1", red="pike", rules=rules).view.engagements["r1"]
    own = pair(battle("a1", red="pike", blue="dagger", rules=rules))
    assert (own.footing.range_modifier, own.foe_footing.range_modifier, own.foe_roll.penalty) == (0, 0, 8)


def test_without_speed_everyone_is_ready_and_nobody_at_bay():
    fought = battle("a1", red="dagger", blue="pike", speed=LOSES, rules=Ruleset(Options(speed=False)))
    assert (pair(fought).roll.ready, pair(fought).footing.reach, fought.view.fighters["r1"].die) == (
        True,
        Reach.EVEN,
        None,
    )


def test_step_order_is_die_and_main_weapons_speed():
    fought = battle("a......1.2", red="halberd", blue="dagger", speed={"r1": 8, "b1": 7, "b2": 5})
    assert fought.view.state.step_order == ("b1", "r1", "b2")


@pytest.mark.parametrize("sides", [10, 12])
def test_the_speed_die(sides):
    level = drawn("a......1", rules=Ruleset(Options(speed_die=sides)))
    assert {Battle(level, seed).view.fighters["r1"].die for seed in range(120)} == set(range(1, sides + 1))
