"""Balance, by the solver: `python -m tests.benchmarks.balance [weapons] [points] [--second HAND...] [--jobs N]`.

docs/odds.md gives the method. It exits with 1 if a target is missed.
"""

import argparse
import sys
import time
from dataclasses import replace
from functools import cache, partial
from itertools import permutations, product
from statistics import mean, median

from rich.progress import track

from game.cli.app import notices
from game.modes.builder import second_weapons, starting_parry_cap
from game.odds.duel import solve
from game.odds.matrix import solve_matrix
from game.rules.ground import Ground
from game.rules.kit import Kit, points_spent
from game.rules.notation import kit_text
from game.rules.ruleset import Ruleset
from game.rules.skills import (
    ARMOUR_COSTS,
    SHIELD_COST,
    STARTING_POINTS,
    TOP_RUNG,
    Skill,
    skill_cost,
)
from game.workers import cores, process_pool, stop_pool

RULES = Ruleset()
WEAPONS = [weapon.id for weapon in RULES.weapons if not weapon.natural]
LEAST_LEAD = 0.005  # a weapon that never leads another by this much is equalled by it
CLEAR_LEAD = 0.015
MOST_WINS = 0.65
FLOORS = {"none": 0.6, "off_hand": 0.64, "sidearm": 0.65}  # builds that fall below these are not ranked
WEIGHTS = (2, 4, 1, 3, 1, 0.7, 2, 0.7)  # roughly what a step in each rating is worth: it only orders the search
MOST_BOUND_POINTS = 14  # points on one weapon; a costlier upper bound would rule nothing out


def leads(rules, weapons, jobs=1):
    """For each ordered pair of weapons, the first's best lead over the second, and the foe, ground and armour for it.

    Armour is tried only for pairs that have no clear lead without it.
    """
    kits = [Kit(weapon) for weapon in weapons]
    matrix = solve_matrix(rules, kits, kits, list(Ground), jobs)
    cases = list(product(enumerate(weapons), Ground))
    found = {}
    for (row, weapon), (other_row, other) in permutations(enumerate(weapons), 2):
        best = max(
            (matrix[ground][row][column].win - matrix[ground][other_row][column].win, foe, ground, 0)
            for (column, foe), ground in cases
        )
        for armour, ((_, foe), ground) in product(range(1, len(ARMOUR_COSTS)), cases) if best[0] < CLEAR_LEAD else ():
            wins = [solve(rules, Kit(each), Kit(foe, armour=armour), ground).odds().win for each in (weapon, other)]
            best = max(best, (wins[0] - wins[1], foe, ground, armour))
        found[weapon, other] = best
    return matrix, found


def check_weapons(jobs):
    matrix, found = leads(RULES, WEAPONS, jobs)
    means = {
        weapon: mean(odds.win for ground in Ground for odds in matrix[ground][row])
        for row, weapon in enumerate(WEAPONS)
    }
    print(
        "Mean win rate over foes and grounds:", ", ".join(f"{w} {means[w]:.2f}" for w in sorted(means, key=means.get))
    )
    lengths = (odds.rounds for rows in matrix.values() for row in rows for odds in row)
    print(f"Median duel: {median(lengths):.1f} rounds")
    print(f"The narrowest reasons to carry one weapon rather than another (target: a lead of {LEAST_LEAD} somewhere):")
    for (weapon, other), (lead, foe, ground, armour) in sorted(found.items(), key=lambda item: item[1])[:8]:
        print(f"  {weapon} over {other}: {lead:+.3f}, against {foe} in armour {armour} on {ground} ground")
    beaten = [pair for pair, (lead, *_) in found.items() if lead < LEAST_LEAD]
    print(f"Beaten or equalled everywhere: {len(beaten)} of {len(found)} ordered pairs (target 0)", *beaten)
    return not beaten


@cache
def trainings(weapon_id, points, shield):
    """The skills with one weapon that so many points can buy, such that what is left buys nothing more."""
    weapon = RULES.by_id[weapon_id]
    rungs = range(weapon.speed, TOP_RUNG + 1), range(TOP_RUNG + 1), range(starting_parry_cap(RULES, shield) + 1)
    paid = {each for each in product(*rungs) if skill_cost(weapon, Skill(weapon_id, *each)) <= points}
    return [
        Skill(weapon_id, speed, attack, parry)
        for speed, attack, parry in sorted(paid)
        if not paid & {(speed + 1, attack, parry), (speed, attack + 1, parry), (speed, attack, parry + 1)}
    ]


def builds(arms):
    """Every way to spend the points on those weapons, a shield and armour, but those that another outdoes in all."""
    shields = (False, True) if RULES.by_id[arms.weapon].hands == 1 and not arms.off_hand else (False,)
    found = set()
    for shield, armour in product(shields, range(len(ARMOUR_COSTS))):
        left = STARTING_POINTS - (SHIELD_COST if shield else 0) - ARMOUR_COSTS[armour]
        for on_second in range(left + 1) if arms.second not in (None, arms.weapon) else (None,):
            seconds = [()] if on_second is None else [(each,) for each in trainings(arms.second, on_second, shield)]
            for main, second in product(trainings(arms.weapon, left - (on_second or 0), shield), seconds):
                found.add(Kit(arms.weapon, shield, arms.sidearm, arms.off_hand, armour, skills=(main, *second)))
    ratings = {kit: _ratings(kit) for kit in found}
    best = [
        kit
        for kit, own in ratings.items()
        if not any(other != own and all(map(int.__ge__, other, own)) for other in ratings.values())
    ]
    return sorted(best, key=ratings.get)


def _ratings(kit):
    skills = (value for skill in kit.skills for value in (skill.speed, skill.attack, skill.parry))
    return int(kit.shield), kit.armour, *skills


def strongest(arms, floor):
    """The build that does best on its worst ground against the standard fighter with its main weapon, and how well.

    It is None if no build passes the floor. A set of builds is dropped whole when a fighter with the best of each of
    their skills falls short on one ground, since more skill does not make a fighter worse.
    """
    best, grounds, waiting = None, list(Ground), [builds(arms)]
    while waiting:
        kits = waiting.pop()
        ratings = [_ratings(kit) for kit in kits]
        upper_bound = _with_ratings(kits[0], [max(column) for column in zip(*ratings, strict=True)])
        if len(kits) == 1 or _most_points_on_a_weapon(upper_bound) <= MOST_BOUND_POINTS:
            worst = _worst_ground(upper_bound, grounds, floor)
            if worst <= floor:
                continue
            if len(kits) == 1:
                best, floor = upper_bound, worst
                continue
        spreads = [(max(column) - min(column)) * WEIGHTS[at] for at, column in enumerate(zip(*ratings, strict=True))]
        at = spreads.index(max(spreads))
        middle = (min(each[at] for each in ratings) + max(each[at] for each in ratings)) / 2
        waiting += [[kit for kit in kits if (_ratings(kit)[at] > middle) is high] for high in (False, True)]
    return floor, best


def _with_ratings(kit, ratings):
    shield, armour, *values = ratings
    skills = tuple(Skill(skill.weapon, *values[3 * at : 3 * at + 3]) for at, skill in enumerate(kit.skills))
    return replace(kit, shield=bool(shield), armour=armour, skills=skills)


def _most_points_on_a_weapon(kit):
    return max(points_spent(RULES, replace(kit, skills=(skill,))) for skill in kit.skills)


def _worst_ground(kit, grounds, floor):
    """It stops at a ground where he falls short, and puts that one first for next time."""
    worst = 1.0
    for ground in list(grounds):
        duel = solve(RULES, kit, Kit(kit.weapon), ground, rough=True)
        worst = min(worst, (1 + duel.value(duel.start)) / 2)
        if worst <= floor:
            grounds.sort(key=lambda each: each is not ground)
            break
    return worst


def armings(mains, hand):
    if hand == "none":
        return [Kit(weapon) for weapon in mains]
    kits = (Kit(weapon, **{hand: second}) for weapon in mains for second in second_weapons(RULES, Kit(weapon), hand))
    return [kit for kit in kits if kit.sidearm != kit.weapon]


def check_points(jobs, mains, hands):
    pool, found = process_pool(jobs), []
    try:
        for hand in hands:
            every = armings(mains, hand)
            searches = track(
                pool.map(partial(strongest, floor=FLOORS[hand]), every),
                hand,
                len(every),
                console=notices,
                transient=True,
            )
            best = [each for each in searches if each[1]]
            count = sum(len(builds(arms)) for arms in every)
            show(f"Second weapon: {hand}. {count} builds of {len(every)} armings; those above {FLOORS[hand]}", best)
            found += best
    finally:
        stop_pool(pool)
    top = max((min(wins(kit)) for _, kit in found), default=0)
    bound = max(top, *(FLOORS[hand] for hand in hands))
    print(f"No build passes {bound:.3f} on all three grounds (the standard fighter: 0.500; target: {MOST_WINS})")
    return bound <= MOST_WINS


def wins(kit):
    return [solve(RULES, kit, Kit(kit.weapon), ground).odds().win for ground in Ground]


def show(title, found):
    print(f"{title}, on {', '.join(Ground)} ground:")
    for _, kit in sorted(found, key=lambda each: -each[0])[:12]:
        skills = "; ".join(f"{s.weapon} Speed {s.speed} Attack {s.attack} Parry {s.parry}" for s in kit.skills)
        rates = " ".join(f"{win:.3f}" for win in wins(kit))
        print(
            f"  {rates}  {kit_text(kit)}, armour {kit.armour}, {skills} ({points_spent(RULES, kit)} points)", flush=True
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checks", nargs="*", help="weapons, points, or by default both")
    parser.add_argument("--second", nargs="+", choices=FLOORS, default=list(FLOORS), help="kinds of second weapon")
    parser.add_argument("--main", nargs="+", choices=WEAPONS, default=WEAPONS, help="main weapons to spend points on")
    parser.add_argument("--jobs", type=int, default=cores())
    asked, started = parser.parse_args(), time.perf_counter()
    checks = {
        "weapons": partial(check_weapons, asked.jobs),
        "points": partial(check_points, asked.jobs, asked.main, asked.second),
    }
    passed = [checks[name]() for name in asked.checks or checks]
    print(f"{time.perf_counter() - started:.0f} s on {asked.jobs} processes")
    sys.exit(not all(passed))


if __name__ == "__main__":
    main()
