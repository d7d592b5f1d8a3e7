"""Footing: how one fighter stands against one foe, given their arms and the gap between them."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from game.rules.arms import Arms, Hand
from game.rules.board import Board
from game.rules.ground import EXTENDED, LONGEST_RANGE, Ground
from game.rules.level import Side
from game.rules.lines import Line
from game.rules.reach import Reach, judge_reach, reach_penalty
from game.rules.ruleset import Options
from game.rules.terrain import Tile
from game.rules.weapons import IGNORES_SHIELD, Weapon

Blockers = Literal["nobody", "friends", "foes", "both"]
_FLIPPED: dict[Blockers, Blockers] = {"nobody": "nobody", "friends": "foes", "foes": "friends", "both": "both"}


class Gap(NamedTuple):
    """What lies along the clear line from a fighter to a foe."""

    distance: int
    ground: Ground
    blockers: Blockers = "nobody"  # who stands between them, as he sees it

    def flipped(self) -> "Gap":
        """As the foe sees it."""
        return self if self.blockers == "nobody" else Gap(self.distance, self.ground, _FLIPPED[self.blockers])


class Hindrance(StrEnum):
    """Why a weapon cannot attack."""

    GROUND = "ground"  # the distance is beyond the longest range of the pair's ground
    RANGE = "range"  # the weapon has an X there
    SCREENED = "screened"  # somebody stands between them


@dataclass(frozen=True, slots=True, eq=False)
class Footing:
    """Get these from `footings`. They compare by identity, which makes them a cheap key for caches."""

    arms: Arms
    foe_arms: Arms
    gap: Gap
    inside: bool  # whether the shorter of the pair, whichever he is, has got in
    reach: Reach
    penalty: int  # what reach costs him in Speed, 0 or more
    hand: Hand  # what he fights this foe with
    foe_hand: Hand
    hindrance: Hindrance | None
    can_attack: bool
    range_modifier: int
    shield: int  # what his shield adds to Parry against this foe
    damage: int  # of one hit on this foe
    best_range: int


_gap = cache(Gap)  # there are few, and they are quicker to look up than to build


def gap_between(board: Board, sides: Mapping[Tile, Side], side: Side, at: Tile, foe_at: Tile) -> Gap | None:
    """The gap for a fighter of `side`, given who stands where. None if the line is blocked or beyond any range."""
    line = board.line(at, foe_at)
    return gap_along(line, sides, side) if line else None


def gap_along(line: Line, sides: Mapping[Tile, Side], side: Side) -> Gap:
    distance, ground, between = line
    blockers: Blockers = "nobody"
    for tile in between:
        if tile in sides:
            who: Blockers = "friends" if sides[tile] == side else "foes"
            blockers = who if blockers in ("nobody", who) else "both"
    return _gap(distance, ground, blockers)


def hindrance(options: Options, weapon: Weapon, gap: Gap) -> Hindrance | None:
    """Why that weapon cannot attack across that gap; None if it can."""
    if not options.ranges:
        return None if gap.distance == 1 else Hindrance.RANGE
    if gap.distance > EXTENDED or weapon.modifiers[gap.distance - 1] is None:
        return Hindrance.RANGE
    if gap.distance > LONGEST_RANGE[gap.ground]:
        return Hindrance.GROUND
    if gap.blockers != "nobody" and (gap.blockers != "friends" or weapon.extended is None):
        return Hindrance.SCREENED
    return None


def best_range(options: Options, weapon: Weapon, ground: Ground) -> int:
    """The distance with the weapon's highest modifier on that ground, the longer of equals."""
    if not options.ranges:
        return 1
    usable = weapon.modifiers[: LONGEST_RANGE[ground]]
    return max(((mod, distance) for distance, mod in enumerate(usable, 1) if mod is not None), default=(0, 1))[1]


def hit_damage(weapon: Weapon, armour: int) -> int:
    return max(1, weapon.damage - max(0, armour - weapon.pierce))


@lru_cache(maxsize=16_384)
def footings(arms: Arms, foe_arms: Arms, gap: Gap | None, inside: bool = False) -> tuple[Footing, Footing] | None:
    """His footing and the foe's, or None if they are not engaged: neither can attack the other."""
    if gap is None:
        return None
    hand, foe_hand = _hand(arms, foe_arms, gap, inside), _hand(foe_arms, arms, gap.flipped(), inside)
    own = _footing(arms, foe_arms, gap, inside, hand, foe_hand)
    foes = _footing(foe_arms, arms, gap.flipped(), inside, foe_hand, hand)
    return (own, foes) if own.can_attack or foes.can_attack else None


def _hand(arms: Arms, foe_arms: Arms, gap: Gap, inside: bool) -> Hand:
    """Florentine: the off-hand takes over at distance 1, or against a foe inside his reach."""
    options = arms.rules.options
    if arms.off is None or hindrance(options, arms.off.weapon, gap):
        return arms.main
    crowded = judge_reach(options, arms.main.weapon, foe_arms.main.weapon, inside) is Reach.CROWDED
    return arms.off if gap.distance == 1 or crowded else arms.main


def _footing(arms: Arms, foe_arms: Arms, gap: Gap, inside: bool, hand: Hand, foe_hand: Hand) -> Footing:
    options, numbers, weapon = arms.rules.options, arms.rules.numbers, hand.weapon
    reach = judge_reach(options, arms.main.weapon, foe_arms.main.weapon, inside)
    spared = reach is Reach.CROWDED and hand is arms.off
    hindered = hindrance(options, weapon, gap)
    if not options.ranges:
        modifier = 0
    elif hindered:
        modifier = numbers.cannot_attack
    else:
        modifier = weapon.modifiers[gap.distance - 1] or 0
    return Footing(
        arms=arms,
        foe_arms=foe_arms,
        gap=gap,
        inside=inside,
        reach=reach,
        penalty=0 if spared else reach_penalty(reach, arms.main.weapon, foe_arms.main.weapon),
        hand=hand,
        foe_hand=foe_hand,
        hindrance=hindered,
        can_attack=hindered is None,
        range_modifier=modifier,
        shield=numbers.shield if arms.kit.shield and IGNORES_SHIELD not in foe_hand.weapon.traits else 0,
        damage=hit_damage(weapon, foe_arms.kit.armour),
        best_range=best_range(options, arms.main.weapon, gap.ground),
    )
