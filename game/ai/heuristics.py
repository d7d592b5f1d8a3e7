"""Cheap estimates of a fight: who would deal damage faster if both only struck."""

from functools import lru_cache

from game.odds.chances import level_chances
from game.rules.arms import Arms
from game.rules.exchange import hit_damages
from game.rules.footing import Footing, Gap, footings
from game.rules.ground import LONGEST_RANGE, Ground
from game.rules.opposed import modifiers
from game.rules.orders import Action
from game.rules.ruleset import Numbers, Ruleset
from game.rules.speed import speed_total

_PRESENT_RANGE = 0.6  # the share of a fight that goes on at the range at which it began


def winning_chances(numbers: Numbers, lead: int) -> tuple[float, ...]:
    """The chances of winning a test by 1, 2, ... levels."""
    return level_chances(numbers, lead)[-numbers.most_levels :]


def ready_chance(rules: Ruleset, bonus: int) -> float:
    """The chance of being ready, for one who adds that to his Speed die."""
    if not rules.options.speed:
        return 1.0
    die = rules.options.speed_die
    return min(max(die + 1 + bonus - rules.numbers.ready, 0), die) / die


def _damage_rate(own: Footing, foes: Footing) -> float:
    """The damage that he can expect to deal in a round."""
    if not own.can_attack:
        return 0.0
    rules = own.arms.rules
    reply = Action.STRIKE if foes.can_attack else Action.CLOSE
    lead = modifiers(own, Action.STRIKE, reply, 0, False)[0] - modifiers(foes, reply, Action.STRIKE, 0, False)[0]
    chances = enumerate(winning_chances(rules.numbers, lead), 1)
    damage = sum(chance * sum(hit_damages(rules.numbers, own.damage, hits)) for hits, chance in chances)
    return ready_chance(rules, speed_total(own, 0, 0)) * damage


@lru_cache(maxsize=16_384)
def damage_lead(arms: Arms, foe_arms: Arms, gap: Gap, inside: bool) -> float:
    """Damage dealt less damage taken in a round; 0 where they are not engaged."""
    pair = footings(arms, foe_arms, gap, inside)
    return _damage_rate(*pair) - _damage_rate(pair[1], pair[0]) if pair else 0.0


@lru_cache(maxsize=16_384)
def ground_lead(arms: Arms, foe_arms: Arms, ground: Ground) -> float:
    """His mean `damage_lead` over the distances at which the pair is engaged on that ground."""
    gaps = [Gap(distance, ground) for distance in range(1, LONGEST_RANGE[ground] + 1)]
    leads = [damage_lead(arms, foe_arms, gap, gap.distance == 1) for gap in gaps if footings(arms, foe_arms, gap)]
    return sum(leads) / len(leads) if leads else 0.0


@lru_cache(maxsize=4096)
def likely_rates(own: Footing) -> tuple[float, float]:
    """The damage that he deals and takes in a round, over a fight that begins so and may move to any shorter range."""
    gaps = [own.gap, *(Gap(distance, own.gap.ground) for distance in range(1, own.gap.distance + 1))]
    pairs = [pair for gap in gaps if (pair := footings(own.arms, own.foe_arms, gap, False))]
    later = pairs[1:] or pairs

    def rate(who: int) -> float:
        now, *rest = (_damage_rate(pair[who], pair[1 - who]) for pair in (pairs[0], *later))
        return _PRESENT_RANGE * now + (1 - _PRESENT_RANGE) * sum(rest) / len(rest)

    return rate(0), rate(1)
