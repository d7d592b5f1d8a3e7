"""Every fact and worked example that comes from Sellers [S] or Kiz [K] and needs no battle."""

import pytest

from game.rules.arms import arms_of
from game.rules.footing import Gap, footings
from game.rules.ground import RANGE_NAMES, Ground
from game.rules.kit import Kit, draw, points_spent, skills_of
from game.rules.opposed import counter, success_levels
from game.rules.orders import ACTION_NAMES, AIMED, Action
from game.rules.reach import Reach
from game.rules.skills import STARTING_POINTS, Skill, climb_cost, skill_cost
from game.rules.speed import roll_speed
from tests.drawn import RULES, kit

REACHES = {
    "dagger": (0, 0), "short-sword": (0, 1), "mace": (1, 1), "war-hammer": (1, 1), "falchion": (1, 2),
    "scimitar": (1, 3), "broadsword": (2, 3), "tulwar": (2, 4), "flail": (3, 3), "morning-star": (3, 3),
    "great-mace": (3, 3), "rapier": (4, 4), "javelin": (4, 4), "war-sledge": (4, 4), "bastard-sword": (4, 5),
    "great-flail": (4, 6), "greatsword": (5, 6), "spear": (6, 6), "halberd": (6, 7), "pike": (8, 8),
    "teeth": (0, 0), "claws": (0, 0), "scorpion-claws": (0, 3), **{f"pike:{n}": (n, n) for n in range(5, 11)},
}  # fmt: skip


def pair(a, b, distance=2, inside=False, ground=Ground.OPEN):
    return footings(arms_of(RULES, kit(a)), arms_of(RULES, kit(b)), Gap(distance, ground), inside)


def test_reaches():
    assert {name: (RULES.by_id[name].reach_min, RULES.by_id[name].reach_max) for name in REACHES} == REACHES
    assert "pike:4" not in RULES.by_id and "pike:11" not in RULES.by_id


def test_the_table_has_21_weapons_and_3_natural_ones():
    assert [weapon.id for weapon in RULES.weapons if weapon.natural] == ["teeth", "claws", "scorpion-claws"]
    assert len(RULES.weapons) == 24


def test_weapon_speeds():
    assert [RULES.by_id[name].speed for name in ("dagger", "short-sword", "battle-axe")] == [1, 1, -2]


def test_range_modifiers():
    assert RULES.by_id["dagger"].modifiers == (2, 0, None, None)
    assert RULES.by_id["halberd"].modifiers == RULES.by_id["pike"].modifiers == (-5, -3, 0, 1)
    assert list(RANGE_NAMES.values()) == ["Tight", "Restricted", "Open", "Extended"]


def test_an_x_cannot_attack():
    assert [pair("dagger", "halberd", distance)[0].can_attack for distance in (1, 2, 3, 4)] == [
        True,
        True,
        False,
        False,
    ]


def test_greatsword_against_short_sword():
    great, short = pair("greatsword", "short-sword")
    assert (great.reach, great.penalty, short.reach, short.penalty) == (Reach.HOLDING, 0, Reach.AT_BAY, 5)
    great, short = pair("greatsword", "short-sword", inside=True)
    assert (great.reach, great.penalty, short.reach, short.penalty) == (Reach.CROWDED, 4, Reach.INSIDE, 0)


def test_equal_maxima_give_no_advantage():
    assert [(each.reach, each.penalty) for each in pair("greatsword", "spear")] == [(Reach.EVEN, 0)] * 2


def test_a_penalty_is_never_below_0():
    assert pair("tulwar", "broadsword", inside=True)[0].penalty == 0


def test_reach_is_not_a_number_of_tiles():
    assert {pair("dagger", "halberd", distance)[0].penalty for distance in (1, 2, 3, 4)} == {7}


def test_ten_or_more_is_ready():
    rolls, _ = roll_speed(pair("dagger", "dagger"), (5, 4), (0, 0))
    assert [(roll.total, roll.ready) for roll in rolls] == [(10, True), (9, False)]


@pytest.mark.parametrize(("die", "inside"), [(11, True), (10, False)])
def test_the_shorter_gets_inside_by_beating_the_modified_roll_and_a_tie_does_not(die, inside):
    rolls, is_inside = roll_speed(pair("short-sword", "greatsword"), (die, 6), (0, 0))
    assert (rolls[0].total, rolls[1].total, is_inside) == (die, 10, inside)


@pytest.mark.parametrize("dexterity", [0, 1, 2])
def test_speed_is_dexterity_and_trained_speed(dexterity):
    assert arms_of(RULES, Kit("mace", dexterity=dexterity, skills=(Skill("mace", 3),))).main.speed == dexterity + 3


def test_the_ladder():
    assert [climb_cost(rung - 1, rung) for rung in range(-1, 9)] == [1, 1, 1, 2, 2, 3, 3, 4, 5, 6]
    assert [climb_cost(0, rung) for rung in range(1, 9)] == [1, 3, 5, 8, 11, 15, 20, 26]


def test_a_battle_axe_from_minus_2_to_3_costs_7():
    assert skill_cost(RULES.by_id["battle-axe"], Skill("battle-axe", 3)) == 7


def test_skill_is_weapon_by_weapon():
    trained = Kit("halberd", sidearm="dagger", skills=(Skill("halberd", 2, 2, 1),))
    hand = arms_of(RULES, draw(RULES, trained, in_a_fight=True)[0]).main
    assert (hand.speed, hand.attack, hand.parry) == (3, 0, 0)


@pytest.mark.parametrize(
    ("text", "skills"),
    [
        ("dagger", [("dagger", 3, 2)]),
        ("halberd", [("halberd", 1, 2)]),
        ("pike:10", [("pike", 2, 2)]),
        ("broadsword+shield", [("broadsword", 1, 2)]),
        ("halberd/dagger", [("halberd", 0, 2), ("dagger", 1, 1)]),
        ("rapier+dagger", [("rapier", 2, 2), ("dagger", 1, 1)]),
        ("mace+shield/dagger", [("mace", 0, 2), ("dagger", 1, 1)]),
    ],
)
def test_the_standard_fighter_keeps_to_10_points(text, skills):
    assert skills_of(RULES, kit(text)) == tuple(Skill(*skill) for skill in skills)
    assert points_spent(RULES, kit(text)) <= STARTING_POINTS == 10


def test_florentine():
    assert [pair("rapier+dagger", "mace", distance)[0].hand.weapon.id for distance in (1, 2)] == ["dagger", "rapier"]
    crowded = pair("rapier+dagger", "mace", inside=True)[0]
    assert (crowded.hand.weapon.id, crowded.hand.speed, crowded.hand.attack, crowded.penalty) == ("dagger", 3, 1, 0)
    assert pair("rapier", "mace", inside=True)[0].penalty == 3
    assert pair("rapier+dagger", "scimitar", 3, inside=True)[0].hand.weapon.id == "rapier"
    assert pair("rapier+dagger", "spear", 1)[0].penalty == 2


def test_natural_weapons_cannot_be_dropped():
    drawn, dropped = draw(RULES, Kit("claws", sidearm="dagger"), in_a_fight=True)
    assert (drawn.weapon, drawn.sidearm, dropped) == ("dagger", "claws", None)


def test_the_orders_names():
    names = ["Strike", "Fend", "Close", "Withdraw", "Set up", "Dirty trick", "Shield rush", "Draw"]
    assert [ACTION_NAMES[action] for action in AIMED] == names


@pytest.mark.parametrize(
    ("edition", "set_up", "trick", "withdraw"),
    [
        (1, [2, 0, 0, 0, 0, 0, 0, 0, 0], [-2, -2, -2, -2, 2, -2, -2, -2, -2], [0] * 9),
        (2, [4, 4, 0, 0, 0, 0, 0, 0, 0], [-4, -4, -4, -4, 4, -4, -4, -4, -4], [0, 4, 0, 4, 4, 4, 0, 4, 4]),
    ],
)
def test_counters(edition, set_up, trick, withdraw):
    def row(action):
        return [counter(RULES.in_edition(edition).numbers, action, foes) for foes in (*AIMED, None)]

    assert row(Action.FEND) == [-2, -2, 2, -2, -2, -2, 2, -2, -2]
    assert (row(Action.SET_UP), row(Action.TRICK), row(Action.WITHDRAW)) == (set_up, trick, withdraw)
    assert row(Action.STRIKE) == row(Action.CLOSE) == [0] * 9


def test_success_levels():
    assert [success_levels(RULES.numbers, margin) for margin in range(12)] == [0, 1, 1, 1, 2, 2, 2, 3, 3, 3, 3, 3]
    assert success_levels(RULES.numbers, -4) == -2
    assert success_levels(RULES.numbers, -4, second_aims=False) == 0
