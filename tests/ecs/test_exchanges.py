"""Each aimed order: its test, its first level and its further ones."""

from dataclasses import replace

import pytest

from game.battle import Battle
from game.rules.events import Engaged, Fell, Foiled, Parted, Rearmed, Wounded
from game.rules.events import Tested as Opposed
from game.rules.legality import Refusal, refusal
from game.rules.orders import Action, Order
from game.rules.state import Dropped
from tests.drawn import RULES, battle, fight, kit, only

READY, SLOW = {"r1": 12, "r2": 12, "b1": 12, "b2": 12}, {"r1": 1, "b1": 1}
ROUT = {"r1": 12, "r2": 12, "b1": 1, "b2": 1}
STRIKE, FEND, CLOSE, WITHDRAW, SET_UP, TRICK, RUSH, DRAW = (Order(action, "b1") for action in list(Action)[:8])


def at_red(order):
    return Order(order.action, "r1")


def man(fought, id_):
    return fought.view.fighters[id_]


@pytest.mark.parametrize(("die", "health"), [(2, 15), (3, 11), (5, 11), (6, 9), (9, 7), (12, 7)])
def test_each_level_of_a_strike_hits(die, health):
    fought = battle("a1", speed=READY, test={"r1": die, "b1": 2})
    fight(fought, r1=STRIKE, b1=at_red(STRIKE))
    assert (man(fought, "r1").health, man(fought, "b1").health) == (15, health)


@pytest.mark.parametrize(
    ("weapon", "armour", "damage"), [("falchion", 2, 3), ("mace", 2, 4), ("war-hammer", 1, 6), ("short-sword", 4, 1)]
)
def test_armour_less_pierce_comes_off_each_hit(weapon, armour, damage):
    fought = battle("a1", red=weapon, blue=kit("dagger", armour=armour), speed=READY, test=ROUT)
    assert only(fight(fought, r1=STRIKE), Wounded)[0].damage == damage


@pytest.mark.parametrize(("speed", "health"), [(READY, 7), (SLOW, 15)])
def test_a_fend_stops_a_close_and_hits_only_if_ready(speed, health):
    fought = battle("a.1", speed=speed, test=ROUT)
    fight(fought, r1=FEND, b1=at_red(CLOSE))
    assert (man(fought, "b1").at, man(fought, "b1").health) == ((2, 0), health)


def test_a_distracted_fighter_parries_at_minus_2_and_wins_nothing():
    fought = battle("a1b", blue="mace+shield", speed=READY, test={"r1": 1, "b1": 12})
    first, second = only(fight(fought, r1=STRIKE, b1=Order(Action.STRIKE, "r2")), Opposed)
    assert (first.second.terms, first.winner) == ((("parry", 0), ("shield", 1), ("distracted", -2)), None)
    assert (second.second.die, second.winner) == (12, "b1")


def test_a_flail_ignores_a_shield():
    events = fight(battle("a1", red="flail", blue="mace+shield", speed=READY), r1=STRIKE, b1=at_red(SET_UP))
    assert only(events, Opposed)[0].second.terms == (("parry", 0), ("counter", 4))


@pytest.mark.parametrize(("speed", "tile", "health"), [({"r1": 12, "b1": 12}, (2, 0), 11), ({"r1": 1}, (3, 0), 15)])
def test_spare_levels_of_a_close_step_until_he_can_hit(speed, tile, health):
    fought = battle("a...1", red="dagger", blue="javelin", speed=speed, test=ROUT)
    fight(fought, r1=CLOSE)
    assert (man(fought, "r1").at, man(fought, "b1").health) == (tile, health)


def test_spare_steps_stop_at_his_best_range_the_longer_of_equals():
    fought = battle("a...1", red="short-sword", blue="spear", speed=SLOW, test=ROUT)
    fight(fought, r1=CLOSE)
    assert man(fought, "r1").at == (2, 0)
    fought = battle("....a1", red="rapier", speed=SLOW, test=ROUT)
    fight(fought, r1=WITHDRAW)
    assert man(fought, "r1").at == (2, 0)


def test_spare_levels_are_lost_once_the_pair_has_parted():
    fought = battle("######\n...a1.\n######", speed=READY, test=ROUT)
    fight(fought, r1=WITHDRAW)
    assert (man(fought, "r1").at, man(fought, "b1").health) == ((2, 1), 15)


@pytest.mark.parametrize(("towards", "tile"), [(None, (1, 1)), ((3, 0), (1, 0))])
def test_a_close_keeps_to_the_line_unless_told(towards, tile):
    fought = battle("....\na.1.\n....", red="dagger", speed=SLOW, test=ROUT)
    fight(fought, r1=Order(Action.CLOSE, "b1", towards))
    assert man(fought, "r1").at == tile


def test_a_withdrawal_trades_places_with_a_friend_who_waits():
    fought = battle("###\nba1\n###", test=ROUT)
    assert refusal(fought.view, "r1", WITHDRAW, {"r2": Order(Action.MARCH, "b1")}) is Refusal.NO_STEP_OUT
    fight(fought, r1=WITHDRAW)
    assert (man(fought, "r1").at, man(fought, "r2").at) == ((0, 1), (1, 1))
    assert list(fought.view.engagements["b1"]) == ["r2"]


def test_a_step_that_has_become_impossible_is_lost_with_its_level():
    fought = battle("a~~\n~.1\nb~~", speed={"r1": 12, "r2": 11}, test=ROUT)
    events = fight(fought, r1=CLOSE, r2=CLOSE)
    assert only(events, Foiled) == [Foiled("r2", Action.CLOSE, "no-room", "b1")]
    assert [(wound.by, wound.hits) for wound in only(events, Wounded)] == [("r1", 2)]


def test_set_up_gives_an_edge_for_one_round_that_does_not_count_in_a_set_up():
    fought = battle("a1")
    fight(fought, r1=SET_UP, b1=at_red(SET_UP))
    assert fought.view.engagements["r1"]["b1"].roll.total == 6 + 5 + 2
    (test,) = only(fight(fought, r1=STRIKE, b1=at_red(SET_UP)), Opposed)
    assert ("edge", 2) in test.first.terms and ("edge", 2) not in test.second.terms
    assert man(fought, "r1").edge == 0


@pytest.mark.parametrize(("order", "edge", "health"), [(STRIKE, 0, 7), (TRICK, -3, 9), (RUSH, -3, 9)])
def test_a_wound_a_trick_or_a_rush_spoils_a_set_up(order, edge, health):
    fought = battle("a1", red="short-sword+shield", speed=READY, test=ROUT)
    fight(fought, r1=order, b1=at_red(SET_UP))
    assert (man(fought, "b1").edge, man(fought, "b1").health) == (edge, health)


@pytest.mark.parametrize(
    ("picture", "tiles"),
    [("a.1.", (1, 2)), ("a1..", (1, 2)), ("a1#", (0, 1)), ("a1~", (0, 1)), ("a12", (0, 1)), ("a1^", (0, 1))],
)
def test_a_rush_steps_up_or_drives_back_and_gets_inside(picture, tiles):
    fought = battle(picture, red="mace+shield", blue="spear", speed=SLOW, test=ROUT)
    events = fight(fought, r1=RUSH)
    assert only(events, Opposed)[0].first.terms == (("attack", 2),)
    assert (man(fought, "r1").at[0], man(fought, "b1").at[0]) == tiles
    assert fought.view.engagements["r1"]["b1"].footing.inside


def test_a_ready_rush_puts_a_foe_down_a_pit():
    fought = battle("a1^", red="mace+shield", speed=READY, test=ROUT)
    assert only(fight(fought, r1=RUSH), Fell) == [Fell("b1", (2, 0), "r1", pit=True)]
    assert fought.result.winner == "red"


def test_a_draw_in_a_fight_always_works_and_drops_the_main_weapon():
    fought = battle("a1", red="halberd/dagger", speed=READY, test={"r1": 1, "b1": 2})
    events = fight(fought, r1=DRAW, b1=at_red(STRIKE))
    assert only(events, Rearmed) == [Rearmed("r1", Action.DRAW, "dagger", "halberd", (0, 0))]
    assert (man(fought, "r1").kit.sidearm, fought.view.state.dropped) == (None, (Dropped((0, 0), "halberd"),))
    assert refusal(fought.view, "r1", Order(Action.PICK_UP)) is Refusal.IN_A_FIGHT


def test_out_of_a_fight_the_two_change_places():
    fought = battle("a......1", red="halberd/dagger")
    fight(fought, r1=Order(Action.DRAW))
    assert (man(fought, "r1").kit.weapon, man(fought, "r1").kit.sidearm) == ("dagger", "halberd")


def test_picking_up_sheathes_what_he_held_and_keeps_his_skill():
    fought = battle("a...1", red="halberd/dagger")
    fight(fought, r1=DRAW)
    fight(fought, r1=Order(Action.PICK_UP))
    assert (man(fought, "r1").kit.sidearm, fought.view.arms["r1"].main.attack) == ("dagger", 2)
    assert not fought.view.state.dropped


def test_a_fighter_who_falls_still_lands_his_blow_but_not_his_step():
    for order, hurt in ((Order(Action.STRIKE, "r2"), 7), (Order(Action.CLOSE, "r2"), 15)):
        fought = battle(
            "a1.b", kits={"b1": kit("short-sword", health=1)}, speed=READY, test={"r1": 12, "b1": 12, "r2": 1}
        )
        fight(fought, r1=STRIKE, b1=order)
        assert "b1" not in fought.view.fighters and man(fought, "r2").health == hurt


@pytest.mark.parametrize(
    ("picture", "speed", "order", "column", "wounds"),
    [
        ("...a1", {"r1": 12, "b1": 1}, WITHDRAW, 2, [("dagger", 2, 4)]),
        ("...a1", SLOW, WITHDRAW, 2, []),
        ("...a.1", {"r1": 9, "b1": 12}, WITHDRAW, 2, []),
        ("a.1", {"r1": 12, "b1": 1}, CLOSE, 1, [("flail", 2, 5)]),
    ],
)
def test_florentine_spare_levels_belong_to_the_weapon_that_won_them(picture, speed, order, column, wounds):
    fought = battle(picture, red="flail+dagger", speed=speed, test=ROUT)
    events = fight(fought, r1=order)
    assert man(fought, "r1").at == (column, 0)
    assert [(wound.weapon, wound.hits, wound.damage) for wound in only(events, Wounded)] == wounds


def test_one_who_goes_down_a_pit_stops_no_marcher():
    fought = battle("a1^.b.....\n~~~~~~~~~2", kits={"r1": "mace+shield"}, speed=READY, test=ROUT)
    events = fight(fought, r1=RUSH, r2=Order(Action.MARCH, path=((5, 0), (6, 0))))
    assert (man(fought, "r2").at, only(events, Engaged)) == ((6, 0), [])


def test_one_who_goes_down_a_pit_parts_no_pair_across_it():
    fought = battle("..b\na1^\n..2", kits={"r1": "mace+shield", "b2": "spear"}, speed=READY, test=ROUT)
    events = fight(fought, r1=RUSH)
    assert only(events, Fell) and Parted("r2", "b2") not in events


def test_with_a_shield_he_picks_up_only_a_one_handed_weapon():
    rules = RULES.with_weapons(replace(RULES.by_id["mace"], id="spur", hands=0))
    view = battle("a......1", red="mace+shield", rules=rules).view
    lying = tuple(Dropped((0, 0), weapon) for weapon in ("spur", "spear", "dagger"))
    view = Battle(view.level, state=replace(view.state, dropped=lying)).view
    refusals = [refusal(view, "r1", Order(Action.PICK_UP, weapon=each.weapon)) for each in lying]
    assert refusals == [Refusal.NO_HANDS, Refusal.NO_HANDS, None]
