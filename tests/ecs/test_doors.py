"""Doors and low barriers."""

import pytest

from game.rules.events import DoorFoiled, DoorMoved, DoorStruck, Engaged, Parted
from game.rules.ground import Ground
from game.rules.legality import Refusal, refusal
from game.rules.level import Door
from game.rules.orders import Action, Order, march
from tests.drawn import RULES, battle, fight, kit, only

DOOR = Order(Action.DOOR)
AXE = RULES.by_id["battle-axe"].damage


def along(*columns):
    return march(tuple((x, 0) for x in columns))


def test_a_shut_door_is_a_barrier_and_an_open_one_is_indoor_floor():
    fought = battle("...........\n.a+.......1\n...........")
    assert (fought.view.board.ground((2, 1)), fought.view.board.ground((3, 1))) == (None, Ground.RESTRICTED)
    assert fight(fought, r1=DOOR) == (DoorMoved((2, 1), True, "r1"),)
    assert (fought.view.board.ground((2, 1)), fought.view.board.ground((3, 1))) == (Ground.RESTRICTED, Ground.OPEN)


def test_engagements_follow_the_door():
    fought = battle("a+1", red="spear", blue="spear")
    assert not fought.view.state.engagements
    assert only(fight(fought, r1=DOOR), Engaged) == [Engaged("r1", "b1")]
    assert only(fight(fought, b1=DOOR), Parted) == [Parted("r1", "b1")]


def test_a_door_changes_the_ground_under_a_pair_beside_it():
    fought = battle("a..1\n.+..\n.b..", red="halberd", blue="halberd", kits={"r2": "dagger"})
    assert "b1" not in fought.view.engagements["r1"]
    fight(fought, r2=DOOR)
    assert "b1" in fought.view.engagements["r1"]


@pytest.mark.parametrize("order", [along(1, 2, 3, 4), Order(Action.MARCH, "b1")])
def test_a_marcher_opens_a_door_and_stops_there(order):
    fought = battle("a.+.........1")
    assert only(fight(fought, r1=order), DoorMoved) == [DoorMoved((2, 0), True, "r1")]
    assert fought.view.fighters["r1"].at == (1, 0)
    fight(fought, r1=along(2, 3, 4))
    assert fought.view.fighters["r1"].at == (4, 0)


def test_a_march_after_a_foe_takes_a_short_way_round_a_door():
    fought = battle("a.+........1\n............")
    assert not only(fight(fought, r1=Order(Action.MARCH, "b1")), DoorMoved)
    assert fought.view.fighters["r1"].at[0] > 2


def test_a_door_is_worked_only_from_straight_beside_it():
    view = battle("a.....\n.+b+.1").view
    assert refusal(view, "r1", DOOR) is Refusal.NO_DOOR
    assert refusal(view, "r1", march(((1, 1),))) is Refusal.BROKEN_PATH
    assert refusal(view, "r2", DOOR) is Refusal.WHICH_DOOR
    assert refusal(view, "r2", Order(Action.DOOR, towards=(3, 1))) is None


def test_a_door_does_not_shut_on_a_fighter():
    fought = battle("a/b........1")
    fight(fought, r2=along(1))
    assert fight(fought, r1=DOOR) == (DoorFoiled("r1", (1, 0), "blocked"),)


def test_two_who_open_one_door_leave_it_open():
    fought = battle("a+b........1")
    assert len(fight(fought, r1=DOOR, r2=DOOR)) == 1
    assert fought.view.doors[1, 0].open


@pytest.mark.parametrize(("die", "shut"), [(12, False), (1, True)])
def test_an_engaged_fighter_is_distracted_at_a_door_and_fails_if_wounded(die, shut):
    fought = battle("/a1", speed={"b1": 12}, test={"b1": die, "r1": 13 - die})
    events = fight(fought, r1=DOOR, b1=Order(Action.STRIKE, "r1"))
    assert "distracted" in dict(events[0].first.terms)
    assert only(events, DoorFoiled) == ([] if shut else [DoorFoiled("r1", (0, 0), "wounded")])
    assert fought.view.doors[0, 0].open is not shut


def test_a_door_shut_this_round_is_opened_again_by_a_marcher():
    fought = battle("a/.....1", red="dagger", blue="dagger")
    events = fight(fought, r1=DOOR, b1=along(6, 5, 4, 3, 2))
    assert (only(events, DoorMoved), fought.view.fighters["b1"].at) == ([DoorMoved((1, 0), False, "r1")], (2, 0))
    assert only(fight(fought, b1=along(1)), DoorMoved) == [DoorMoved((1, 0), True, "b1")]


def test_a_barred_door_opens_to_its_side_and_is_broken_for_good_by_the_other():
    fought = battle("a+1", blue="battle-axe", doors=(Door((1, 0), "red", AXE + 1),))
    assert fight(fought, b1=DOOR) == (DoorStruck("b1", (1, 0), "battle-axe", AXE, 1),)
    assert only(fight(fought, r1=DOOR), DoorMoved) and only(fight(fought, r1=DOOR), DoorMoved)
    assert only(fight(fought, b1=along(1)), DoorStruck) == [DoorStruck("b1", (1, 0), "battle-axe", AXE, 0)]
    assert (fought.view.fighters["b1"].at, fought.view.board.is_floor((1, 0))) == ((2, 0), True)
    assert refusal(fought.view, "r1", DOOR) is Refusal.BROKEN_DOOR


@pytest.mark.parametrize("doors", [(), (Door((1, 0), "red"),)])
def test_a_beast_can_only_strike_a_door(doors):
    damage = RULES.by_id["teeth"].damage
    events = fight(battle("a+.....1", red="teeth", doors=doors), r1=DOOR)
    assert events == (DoorStruck("r1", (1, 0), "teeth", damage, 15 - damage),)


def test_a_low_barrier_stops_feet_but_not_a_line_or_a_swing():
    view = battle("a=1", red="spear").view
    assert refusal(view, "r1", along(1)) is Refusal.BROKEN_PATH
    footing = view.engagements["r1"]["b1"].footing
    assert (footing.can_attack, footing.gap.ground) == (True, Ground.OPEN)


def test_a_fighters_own_move_ignores_his_armour():
    fought = battle("a..............1", red=kit("mace", move=7, armour=2))
    fight(fought, r1=along(*range(1, 10)))
    assert fought.view.fighters["r1"].at == (7, 0)
