"""The chances of each Speed roll and each result of a test, counted over every pair of dice."""

from collections import Counter
from functools import lru_cache
from itertools import product

from game.odds.position import Roll
from game.rules.footing import Footing
from game.rules.opposed import success_levels
from game.rules.ruleset import TEST_DIE, Numbers
from game.rules.speed import roll_speed, speed_total

_Totals = tuple[int, int]


@lru_cache(maxsize=1024)
def level_chances(numbers: Numbers, lead: int) -> tuple[float, ...]:
    """The chance of each result of a test in which he adds `lead` more than the foe, and both aim.

    They run from the foe's most levels, through the tie, to his own most.
    """
    most = numbers.most_levels
    counts = [0] * (2 * most + 1)
    for difference in range(1 - TEST_DIE, TEST_DIE):
        counts[most + success_levels(numbers, lead + difference)] += TEST_DIE - abs(difference)
    return tuple(count / TEST_DIE**2 for count in counts)


def roll_chances(pair: tuple[Footing, Footing], edges: tuple[int, int]) -> dict[Roll, float]:
    """The chance of each way in which the Speed roll can fall. Do not change the answer."""
    own, foes = pair
    rules = own.arms.rules
    by_totals, by_bonuses = _known(rules.options, rules.numbers, own.reach, own.inside, own.can_attack, foes.can_attack)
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
def _known(*_standing: object) -> tuple[dict[_Totals, Roll], dict[_Totals, dict[Roll, float]]]:
    """What has been asked so far about pairs that stand alike. For them, equal totals make an equal roll."""
    return {}, {}
