"""The smallest change of health and Attack that gives a duel the odds that are wanted."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product

from game.odds.position import Odds
from game.odds.summary import solved
from game.rules.ground import Ground
from game.rules.kit import LEAST_SKILL, MOST_HEALTH, Kit, skill_with, skills_of
from game.rules.ruleset import Ruleset
from game.rules.skills import TOP_RUNG

EVEN = 50
TARGETS = range(10, 91)
"""The chances that can be asked for, in per cent."""

TOLERANCE = 0.02
ATTACK_WEIGHT = 3
"""In measuring a change, a point of Attack counts as so many of health."""

HEALTH_SHARE = 0.4
"""Health changes by no more than this share, or as far as the foe's, so that a bout keeps its usual length."""

Kits = tuple[Kit, Kit]
Pair = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Handicap:
    """The values to fight with. Pairs are (the first fighter's, the second's), and the odds are the first's."""

    health: Pair
    attack: Pair  # with the main weapon
    odds: Odds
    reached: bool  # whether the odds are within TOLERANCE of the target; if not, they are the nearest found

    def applied(self, rules: Ruleset, kits: Kits) -> Kits:
        return _changed(rules, kits, self.health, self.attack)

    def changes(self, rules: Ruleset, kits: Kits) -> tuple[Pair, Pair]:
        """What it adds to the two healths, and to the two Attacks."""
        attack = _attacks(rules, kits)
        return (
            (self.health[0] - kits[0].health, self.health[1] - kits[1].health),
            (self.attack[0] - attack[0], self.attack[1] - attack[1]),
        )


def find_handicap(rules: Ruleset, kits: Kits, ground: Ground, target: int = EVEN) -> Handicap:
    """`target` is the first fighter's chance, in per cent. Raises TooLong if the duel cannot be solved.

    One solve gives the odds for every pair of healths, so only Attack is searched step by step.
    """
    wanted, own = target / 100, _attacks(rules, kits)
    odds = solved(rules, *kits, ground).odds()
    best = Handicap((kits[0].health, kits[1].health), own, odds, abs(odds.chance - wanted) <= TOLERANCE)
    if best.reached:
        return best
    helped = 0 if odds.chance < wanted else 1
    healths = [_health_range(kit.health, kits[1 - who].health, who == helped) for who, kit in enumerate(kits)]

    def rank(each: Handicap) -> tuple[float, float, float]:
        miss, (health, attack) = abs(each.odds.chance - wanted), each.changes(rules, kits)
        size = sum(map(abs, health)) + ATTACK_WEIGHT * sum(map(abs, attack))
        return (0, size, miss) if each.reached else (1, round(miss, 2), size)

    for step, attack in enumerate(_attack_steps(own, helped)):
        if best.reached and step * ATTACK_WEIGHT >= rank(best)[1]:
            break
        duel = solved(rules, *_changed(rules, kits, (healths[0][-1], healths[1][-1]), attack), ground)
        for health in product(healths[0], healths[1]):
            odds = duel.odds(duel.start._replace(health=health))
            best = min(best, Handicap(health, attack, odds, abs(odds.chance - wanted) <= TOLERANCE), key=rank)
    return best


def _health_range(health: int, foe_health: int, helped: bool) -> range:
    room = round(health * HEALTH_SHARE)
    if helped:
        return range(health, min(MOST_HEALTH, max(health + room, foe_health)) + 1)
    return range(min(health - room, foe_health), health + 1)


def _attack_steps(own: Pair, helped: int) -> Iterator[Pair]:
    """No change, and then one more point at a time: given to the one and taken from the other in turn."""
    attack = list(own)
    yield own
    for _ in range(TOP_RUNG - LEAST_SKILL):
        for who, change in ((helped, 1), (1 - helped, -1)):
            if LEAST_SKILL <= attack[who] + change <= TOP_RUNG:
                attack[who] += change
                yield attack[0], attack[1]


def _attacks(rules: Ruleset, kits: Kits) -> Pair:
    first, second = (skill_with(rules, kit, kit.weapon).attack for kit in kits)
    return first, second


def _changed(rules: Ruleset, kits: Kits, health: Pair, attack: Pair) -> Kits:
    def change(who: int) -> Kit:
        kit = replace(kits[who], health=health[who])
        main = skill_with(rules, kit, kit.weapon)
        if main.attack == attack[who]:
            return kit
        others = (skill for skill in skills_of(rules, kit) if skill.weapon != main.weapon)
        return replace(kit, skills=(replace(main, attack=attack[who]), *others))

    return change(0), change(1)
