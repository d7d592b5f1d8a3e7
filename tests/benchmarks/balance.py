"""Balance, by the solver: `python -m tests.benchmarks.balance [weapons] [points] [--pairs N] [--jobs N]`.

docs/odds.md gives the method. It exits with 1 if a target is missed.
"""

import argparse
import sys
import time
from functools import cache, partial
from itertools import permutations, product
from statistics import mean, median

from game.modes.builder import second_weapons
from game.odds.duel import solve
from game.odds.matrix import solve_matrix
from game.rules.ground import Ground
from game.rules.kit import Kit, points_spent
from game.rules.notation import kit_text
from game.rules.ruleset import Ruleset
from game.rules.skills import (
    ARMOUR_COSTS,
    SHIELD_COST,
    STARTING_PARRY_CAP,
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
ROUGH_ERROR = 0.01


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
def trainings(weapon_id, points):
    """The skills with one weapon that so many points can buy, such that what is left buys nothing more."""
    weapon = RULES.by_id[weapon_id]
    rungs = range(weapon.speed, TOP_RUNG + 1), range(TOP_RUNG + 1), range(STARTING_PARRY_CAP + 1)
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
        left = STARTING_POINTS - SHIELD_COST * shield - ARMOUR_COSTS[armour]
        for on_second in range(left + 1) if arms.second not in (None, arms.weapon) else (None,):
            seconds = [()] if on_second is None else [(each,) for each in trainings(arms.second, on_second)]
            for main, second in product(trainings(arms.weapon, left - (on_second or 0)), seconds):
                found.add(Kit(arms.weapon, shield, arms.sidearm, arms.off_hand, armour, skills=(main, *second)))
    merits = {kit: _merits(kit) for kit in found}
    best = [
        kit
        for kit, own in merits.items()
        if not any(other != own and all(map(int.__ge__, other, own)) for other in merits.values())
    ]
    return sorted(best, key=merits.get)


def _merits(kit):
    skills = (value for skill in kit.skills for value in (skill.speed, skill.attack, skill.parry))
    return int(kit.shield), kit.armour, *skills


def strongest(kits, floor=0.0):
    """The kit that does best on its worst ground against the standard fighter with its main weapon, and how well.

    A kit is dropped at the first ground on which it falls short of the best so far. None if none passes the floor.
    """
    best, grounds = None, list(Ground)
    for kit in kits:
        worst = 1.0
        for ground in list(grounds):
            duel = solve(RULES, kit, Kit(kit.weapon), ground, rough=True)
            worst = min(worst, (1 + duel.value(duel.start)) / 2)
            if worst <= floor:
                grounds.sort(key=lambda each: each is not ground)
                break
        else:
            best, floor = kit, worst
    return floor, best


def strongest_build(arms, floor=0.0):
    return strongest(builds(arms), floor)


def probe(arms):
    """The best of a few unlike builds with a second weapon: points on the one, on the other, shared, and on armour."""

    def merit(kit, main_share, armour):
        worths = [(3 * skill.attack + skill.speed + skill.parry) for skill in kit.skills]
        spent = [skill_cost(RULES.by_id[skill.weapon], skill) for skill in kit.skills]
        return kit.armour == armour, -abs(spent[0] - main_share * sum(spent)), sum(worths) + 2 * kit.shield

    every = builds(arms)
    leanings = (1, 0), (0.7, 0), (0.3, 0), (0, 0), (1, 1), (0, 1), (0.5, 2)
    return strongest(dict.fromkeys(max(every, key=lambda kit: merit(kit, *each)) for each in leanings), floor=0.5)


def two_weapons():
    for weapon, hand in product(WEAPONS, ("sidearm", "off_hand")):
        for second in second_weapons(RULES, Kit(weapon), hand):
            if second != weapon or hand == "off_hand":
                yield Kit(weapon, **{hand: second})


def check_points(jobs, pairs):
    pool = process_pool(jobs)
    try:
        singles = [Kit(weapon) for weapon in WEAPONS]
        best = list(pool.map(strongest_build, singles))
        show(f"One weapon, all {sum(len(builds(arms)) for arms in singles)} builds", best)
        doubles = list(two_weapons())
        probed = sorted(filter(lambda each: each[1], pool.map(probe, doubles)), key=lambda each: -each[0])
        show(f"Two weapons, 7 builds of each of {len(doubles)} pairs", probed)
        ranked = [Kit(kit.weapon, sidearm=kit.sidearm, off_hand=kit.off_hand) for _, kit in probed]
        chosen = list(dict.fromkeys(ranked + doubles))[:pairs]
        searched = [each for each in pool.map(partial(strongest_build, floor=0.55), chosen) if each[1]]
        show(f"The strongest {len(chosen)} pairs, all {sum(len(builds(arms)) for arms in chosen)} builds", searched)
    finally:
        stop_pool(pool)
    found = sorted(best + probed + searched, key=lambda each: -each[0])
    top = max(min(wins(kit)) for rough, kit in found if rough > found[0][0] - ROUGH_ERROR)
    print(f"Best on its worst ground: {top:.3f} (the standard fighter: 0.500; target: {MOST_WINS} at most)")
    return top <= MOST_WINS


def wins(kit):
    return [solve(RULES, kit, Kit(kit.weapon), ground).odds().win for ground in Ground]


def show(title, found):
    print(f"{title}. The strongest, on {', '.join(Ground)} ground:")
    for _, kit in sorted(found, key=lambda each: -each[0])[:12]:
        skills = "; ".join(f"{s.weapon} Speed {s.speed} Attack {s.attack} Parry {s.parry}" for s in kit.skills)
        rates = " ".join(f"{win:.3f}" for win in wins(kit))
        print(
            f"  {rates}  {kit_text(kit)}, armour {kit.armour}, {skills} ({points_spent(RULES, kit)} points)", flush=True
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checks", nargs="*", help="weapons, points, or by default both")
    parser.add_argument("--pairs", type=int, default=6, help="how many pairs of weapons get every build tried")
    parser.add_argument("--jobs", type=int, default=cores())
    asked, started = parser.parse_args(), time.perf_counter()
    checks = {"weapons": partial(check_weapons, asked.jobs), "points": partial(check_points, asked.jobs, asked.pairs)}
    passed = [checks[name]() for name in asked.checks or checks]
    print(f"{time.perf_counter() - started:.0f} s on {asked.jobs} processes")
    sys.exit(not all(passed))


if __name__ == "__main__":
    main()
