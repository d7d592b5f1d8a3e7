"""Reach: who holds whom at bay, and what it costs in Speed."""

from enum import StrEnum

from game.rules.ruleset import Options
from game.rules.weapons import Weapon


class Reach(StrEnum):
    """How one fighter of a pair stands to the other."""

    EVEN = "even"
    AT_BAY = "at-bay"  # he is the shorter, and is held off
    HOLDING = "holding"  # he is the longer, and holds the foe off
    INSIDE = "inside"  # he is the shorter, and has got in
    CROWDED = "crowded"  # he is the longer, and the foe has got in


def judge_reach(options: Options, own: Weapon, foes: Weapon, inside: bool) -> Reach:
    """The two are main weapons; `inside` is whether the shorter has got in."""
    if not (options.reach and options.speed) or own.reach_max == foes.reach_max:
        return Reach.EVEN
    if own.reach_max < foes.reach_max:
        return Reach.INSIDE if inside else Reach.AT_BAY
    return Reach.CROWDED if inside else Reach.HOLDING


def reach_penalty(reach: Reach, own: Weapon, foes: Weapon) -> int:
    """What he pays in Speed: 0 or more."""
    if reach is Reach.AT_BAY:
        return foes.reach_max - own.reach_max
    if reach is Reach.CROWDED:
        return max(0, own.reach_min - foes.reach_max)
    return 0


def stays_inside(inside: bool, distance_before: int, distance_after: int) -> bool:
    """After a step that leaves the pair engaged. A change of main weapon, or parting, also frees the longer."""
    return inside and distance_after <= distance_before
