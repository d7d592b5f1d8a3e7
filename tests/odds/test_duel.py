"""The solved lane duel."""

import pickle
import subprocess
import sys
from dataclasses import replace
from math import inf

import pytest

from game.odds import duel as duels
from game.odds.duel import clear_cache, solve
from game.odds.position import DISCOUNT, LanePosition, Odds, Roll, TooLong
from game.odds.summary import odds_by_ground
from game.rules.ground import Ground
from game.rules.kit import Kit
from game.rules.ruleset import Numbers, Options, Ruleset
from game.rules.skills import Skill
from game.rules.weapons import Weapon
from tests.drawn import RULES, kit
from tests.odds.oracles import linprog_duel

TIGHT, RESTRICTED, OPEN = Ground

# The check values come from two other solvers. Every number behind them is pinned here, so a rebalance voids nothing.
PINNED = Ruleset(
    Options(reach=True, speed_die=12, ranges=True, speed=True),
    Numbers(
        ready=10,
        opening=4,
        fend_counter=2,
        trick_counter=2,
        set_up_counter=2,
        cannot_attack=-2,
        set_up_edge=2,
        shaken_edge=-3,
        margin_per_level=3,
        most_levels=3,
    ),
    (
        Weapon("dagger", 0, 0, 1, 2, 0, None, None, damage=4, hands=1, pierce=1),
        Weapon("short-sword", 0, 1, 1, 1, 1, None, None, damage=4, hands=1),
        Weapon("rapier", 4, 4, 1, -2, 1, 1, None, damage=4, hands=1),
        Weapon("halberd", 6, 7, -2, -5, -3, 0, 1, damage=8, hands=2, pierce=1),
    ),
)


def pinned(weapon, speed, **second):
    seconds = tuple(Skill(name, 1, attack=1) for name in second.values())
    return Kit(weapon, dexterity=2, health=15, skills=(Skill(weapon, speed, attack=2), *seconds), **second)


@pytest.mark.parametrize(
    ("own", "foe", "first", "second"),
    [
        (pinned("dagger", 3), pinned("halberd", 1), (0.986, 0.872, 0.211), (0.994, 0.919, 0.260)),
        (pinned("halberd", 1), pinned("short-sword", 3), (0.032, 0.094, 0.775), (0.020, 0.056, 0.727)),
        (
            pinned("halberd", 0, sidearm="dagger"),
            pinned("short-sword", 3),
            (0.319, 0.211, 0.760),
            (0.352, 0.182, 0.723),
        ),
        (pinned("rapier", 3), pinned("short-sword", 3), (0.079, 0.312, 0.736), (0.071, 0.293, 0.711)),
        (
            pinned("rapier", 2, off_hand="dagger"),
            pinned("short-sword", 3),
            (0.465, 0.355, 0.734),
            (0.517, 0.394, 0.745),
        ),
    ],
)
def test_the_check_values(own, foe, first, second):
    for rules, wins in ((PINNED, first), (PINNED.in_edition(2), second)):
        assert [odds.win for odds in odds_by_ground(rules, own, foe).values()] == pytest.approx(wins, abs=0.001)


def test_what_a_shield_is_worth():
    by_ground = odds_by_ground(RULES, kit("broadsword+shield"), kit("broadsword"))
    assert [odds.win for odds in by_ground.values()] == pytest.approx((0.73, 0.62, 0.55), abs=0.005)


def test_every_value_is_that_of_the_duel_solved_with_linprog_on_the_real_arena():
    kits = kit("mace+shield", health=8), kit("greatsword", health=10)
    duel = solve(RULES, *kits, TIGHT)
    for position, value in linprog_duel(RULES, *kits, TIGHT, duel, tolerance=1e-4).items():
        assert duel.value(position) == pytest.approx(value, abs=1e-5)


def test_a_position_is_the_mean_of_its_rolls():
    duel = solve(RULES, kit("spear", health=9), kit("rapier+dagger", health=6), OPEN)
    strays = [LanePosition((9, 6), 2, inside, edges) for inside in (False, True) for edges in ((-3, -3), (2, -3))]
    for position in [*list(duel.positions())[::7], *strays]:
        rolls = duel.rolls(position).items()
        assert duel.value(position) == pytest.approx(
            sum(p * duel.round_game(position, r).value for r, p in rolls), abs=1e-7
        )
        parts = [[chance * each for each in duel.odds_after_roll(position, roll)] for roll, chance in rolls]
        assert duel.odds(position) == pytest.approx(list(map(sum, zip(*parts, strict=True))), abs=2e-4)


def test_edges_that_only_a_third_fighter_could_cause_are_valued_in_order():
    duel = solve(RULES, kit("mace"), kit("falchion"), RESTRICTED)
    values = [
        duel.value(LanePosition((15, 15), 2, edges=edges)) for edges in ((-3, 2), (-3, 0), (-3, -3), (0, -3), (2, -3))
    ]
    assert values == sorted(set(values))


def test_the_foe_sees_the_same_duel_from_the_other_side():
    one, other = solve(RULES, kit("dagger"), kit("halberd"), OPEN), solve(RULES, kit("halberd"), kit("dagger"), OPEN)
    position, roll = LanePosition((7, 11), 3, edges=(2, 0)), Roll((False, True), opening=(True, False))
    assert one.odds(position) == other.odds(position.flipped()).flipped()
    assert one.value(position) == -other.value(position.flipped())
    assert one.round_game(position, roll) == other.round_game(position.flipped(), roll.flipped()).flipped()
    assert (one.start, other.start) == (LanePosition((15, 15), 4),) * 2


def test_the_fallen_have_lost():
    duel = solve(RULES, kit("halberd"), kit("dagger"), OPEN)
    assert (duel.value(LanePosition((3, 0), 2)), duel.value(LanePosition((-4, 9), edges=(2, -3)))) == (1, -1)
    assert (duel.odds(LanePosition((3, 0))), duel.odds(LanePosition((0, 9)))) == (Odds(1, 0, 0), Odds(0, 1, 0))


def test_a_mirror_duel_is_even():
    odds = solve(RULES, kit("javelin+shield"), kit("javelin+shield"), OPEN).odds()
    assert (odds.win, odds.loss) == pytest.approx((0.5, 0.5), abs=1e-4)


def test_value_is_the_discounted_lead():
    duel = solve(RULES, kit("dagger"), kit("halberd"), TIGHT)
    odds = duel.odds()
    assert duel.value(duel.start) == pytest.approx((odds.win - odds.loss) * DISCOUNT**odds.rounds, abs=2e-4)


def test_a_wounded_man_is_a_man_of_less_health():
    wounded = solve(RULES, kit("dagger"), kit("spear"), RESTRICTED).odds(LanePosition((6, 11)))
    assert wounded == solve(RULES, kit("dagger", health=6), kit("spear", health=11), RESTRICTED).odds()


def test_nothing_depends_on_what_was_solved_before_or_on_the_process():
    code = (
        "from tests.drawn import *; from game.odds.duel import *;"
        "duel = solve(RULES, kit('spear'), kit('mace+shield'), Ground.OPEN);"
        "answer = repr((duel.odds(), [duel.round_game(duel.start, roll) for roll in duel.rolls(duel.start)]))"
    )
    fresh = subprocess.run([sys.executable, "-c", code + "; print(answer)"], capture_output=True, text=True, check=True)
    clear_cache()
    solve(RULES, kit("mace+shield"), kit("spear"), OPEN, rough=True)
    solve(RULES, kit("mace+shield"), kit("spear"), OPEN).odds(LanePosition((3, 3), 1))
    exec(code, names := {})
    assert names["answer"] == fresh.stdout.strip()


def test_the_cache_is_bounded(monkeypatch):
    monkeypatch.setattr(duels, "MOST_CACHED_BYTES", 300_000)
    for health in range(1, 9):
        solve(RULES, kit("dagger", health=health), kit("mace", health=1), TIGHT)
    assert 1 < len(duels._cache) < 8


def test_a_rough_solve_is_close():
    exact, rough = (solve(RULES, kit("flail"), kit("pike"), OPEN, rough) for rough in (False, True))
    assert max(abs(exact.value(position) - rough.value(position)) for position in exact.positions()) < 0.01


def test_giants_are_refused_or_scaled_down():
    giants = kit("dagger", health=999, armour=4), kit("short-sword", health=900, armour=4)
    with pytest.raises(TooLong, match="too long to solve: with health 999 against 900 on tight ground"):
        solve(RULES, *giants, TIGHT)
    rough = solve(RULES, *giants, TIGHT, rough=True)
    assert rough.value(LanePosition((999, 90))) > rough.value(rough.start) > 0 > rough.value(LanePosition((90, 900)))


def test_one_giant_is_solved():
    assert solve(RULES, kit("halberd", health=1), kit("teeth", health=200), TIGHT).odds().win == 0


SLING = Weapon("sling", 2, 2, 0, None, None, 0, 0, damage=3, hands=1)
WITH_SLING = RULES.with_weapons(SLING)


def test_two_who_can_never_attack_never_end():
    duel = solve(WITH_SLING, Kit("sling"), Kit("sling"), TIGHT)
    assert (duel.start.distance, duel.value(duel.start), duel.odds()) == (None, 0, Odds(0, 0, inf))
    assert (duel.odds().draw, duel.odds().chance, list(duel.positions())) == (1, 0.5, [])


def test_one_who_can_never_attack_loses_in_the_end():
    odds = solve(WITH_SLING, Kit("sling"), Kit("dagger"), RESTRICTED).odds()
    assert (odds.win, odds.loss) == (0, 1)


def test_one_who_can_be_neither_hit_nor_stopped_makes_a_stand_off():
    wall = Kit("sling", skills=(Skill("sling", 8, attack=8, parry=8),))
    odds = solve(WITH_SLING, wall, Kit("pike", skills=(Skill("pike", -8, attack=-8, parry=-8),)), TIGHT).odds()
    assert odds == Odds(0, 0, inf)


def test_nobody_draws_a_sidearm_that_cannot_attack_while_he_is_winning():
    odds = solve(WITH_SLING, Kit("dagger", sidearm="sling"), Kit("sling"), TIGHT).odds()
    assert (odds.win, odds.loss) == (1, 0)


def test_the_answers_pickle():
    answer = odds_by_ground(RULES, kit("mace", health=4), kit("dagger", health=4))
    assert pickle.loads(pickle.dumps(answer)) == answer


def under(**options):
    return replace(RULES, options=Options(**options))


def test_without_ranges_the_ground_is_nothing():
    assert len(set(odds_by_ground(under(ranges=False), kit("dagger"), kit("halberd")).values())) == 1


@pytest.mark.parametrize("options", [{"reach": False}, {"speed": False}])
def test_without_reach_a_pikes_length_is_nothing(options):
    short, long = (solve(under(**options), kit(pike), kit("mace"), OPEN) for pike in ("pike:5", "pike:10"))
    assert short.odds() == long.odds()
    assert not any(position.inside for position in long.positions())


def test_without_the_speed_roll_all_are_ready():
    duel = solve(under(speed=False), kit("pike"), kit("mace"), OPEN)
    assert duel.rolls(duel.start) == {Roll((True, True)): 1}


def test_the_slower_die_makes_a_longer_duel():
    slow, quick = (solve(under(speed_die=sides), kit("mace"), kit("mace"), TIGHT).odds() for sides in (10, 12))
    assert slow.rounds > quick.rounds + 0.2
