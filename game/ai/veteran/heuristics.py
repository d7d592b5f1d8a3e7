"""The veteran's feel for a fight: who would wound faster, if both just struck."""

from functools import lru_cache

from game.odds.chances import level_chances
from game.rules.arms import Arms
from game.rules.footing import Footing, Gap, footings
from game.rules.ground import LONGEST_RANGE, Ground
from game.rules.opposed import modifiers
from game.rules.orders import Action
from game.rules.ruleset import Numbers
from game.rules.speed import speed_total


def winning_chances(numbers: Numbers, lead: int) -> tuple[float, ...]:
    """Of winning a test by 1, 2, ... levels."""
    return level_chances(numbers, lead)[-numbers.most_levels :]


def _pace(own: Footing, foes: Footing) -> float:
    """The wounds that he deals in a round."""
    if not own.can_attack:
        return 0.0
    rules = own.arms.rules
    die = rules.options.speed_die
    ready = sum(speed_total(own, face, 0) >= rules.numbers.ready for face in range(1, die + 1)) / die
    answer = Action.STRIKE if foes.can_attack else Action.CLOSE
    lead = modifiers(own, Action.STRIKE, answer, 0, False)[0] - modifiers(foes, answer, Action.STRIKE, 0, False)[0]
    levels = sum(count * chance for count, chance in enumerate(winning_chances(rules.numbers, lead), 1))
    return (ready if rules.options.speed else 1.0) * levels * own.damage


@lru_cache(maxsize=16_384)
def upper_hand(arms: Arms, foe_arms: Arms, gap: Gap, inside: bool) -> float:
    """Wounds dealt less wounds taken in a round; 0 where they are not engaged."""
    pair = footings(arms, foe_arms, gap, inside)
    return _pace(*pair) - _pace(pair[1], pair[0]) if pair else 0.0


@lru_cache(maxsize=16_384)
def suits(arms: Arms, foe_arms: Arms, ground: Ground) -> float:
    """His upper hand on that ground, over the ranges that a fight there would pass through."""
    gaps = [Gap(distance, ground) for distance in range(1, LONGEST_RANGE[ground] + 1)]
    hands = [upper_hand(arms, foe_arms, gap, gap.distance == 1) for gap in gaps if footings(arms, foe_arms, gap)]
    return sum(hands) / len(hands) if hands else 0.0
