"""The chances of each Speed roll and each result of a test, counted over every pair of dice."""

from collections import Counter
from functools import lru_cache
from itertools import product

from game.odds.position import Roll
from game.rules.footing import Footing
from game.rules.opposed import success_levels
from game.rules.ruleset import TEST_DIE, Numbers
from game.rules.speed import roll_speed, speed_total

THROWS = TEST_DIE**2
DIFFERENCES = {difference: TEST_DIE - abs(difference) for difference in range(1 - TEST_DIE, TEST_DIE)}
"""For each value of one test die less the other, how many of the `THROWS` give it."""

_Totals = tuple[int, int]


@lru_cache(maxsize=256)
def level_counts(numbers: Numbers, lead: int, first_aims: bool = True, second_aims: bool = True) -> Counter[int]:
    """How many of the `THROWS` give each result of `success_levels`, when the first adds `lead` more to his die."""
    counts: Counter[int] = Counter()
    for difference, throws in DIFFERENCES.items():
        counts[success_levels(numbers, lead + difference, first_aims, second_aims)] += throws
    return counts


@lru_cache(maxsize=1024)
def level_chances(numbers: Numbers, lead: int) -> tuple[float, ...]:
    """`level_counts` as chances when both aim: from the foe's greatest win, through the tie, to his own greatest."""
    counts, most = level_counts(numbers, lead), numbers.most_levels
    return tuple(counts[levels] / THROWS for levels in range(-most, most + 1))


def roll_chances(pair: tuple[Footing, Footing], edges: tuple[int, int]) -> dict[Roll, float]:
    """The chance of each result of the Speed roll. The dict is cached: do not change it."""
    own, foes = pair
    rules = own.arms.rules
    by_totals, by_bonuses = _roll_caches(
        rules.options, rules.numbers, own.reach, own.inside, own.can_attack, foes.can_attack
    )
    bonuses = speed_total(own, 0, edges[0]), speed_total(foes, 0, edges[1])
    if bonuses not in by_bonuses:
        rolls = []
        faces = range(1, rules.options.speed_die + 1)
        for dice in product(faces, faces):
            totals = dice[0] + bonuses[0], dice[1] + bonuses[1]
            if totals not in by_totals:
                rolled, inside = roll_speed(pair, dice, edges)
                by_totals[totals] = Roll.of(*rolled, inside)
            rolls.append(by_totals[totals])
        by_bonuses[bonuses] = {roll: count / len(rolls) for roll, count in sorted(Counter(rolls).items())}
    return by_bonuses[bonuses]


@lru_cache(maxsize=64)
def _roll_caches(*_key: object) -> tuple[dict[_Totals, Roll], dict[_Totals, dict[Roll, float]]]:
    """Two caches, by totals and by bonuses, shared by pairs with the same key: equal totals give them an equal roll."""
    return {}, {}
