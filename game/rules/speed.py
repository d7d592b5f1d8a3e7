"""The Speed roll: who is ready, and who gets past a longer weapon."""

from dataclasses import dataclass
from typing import Literal

from game.rules.arms import Arms
from game.rules.footing import Footing
from game.rules.reach import Reach
from game.rules.records import builder


@dataclass(frozen=True, slots=True)
class SpeedRoll:
    """One fighter's Speed against one foe, as rolled. With no Speed roll its numbers are 0 and he is ready."""

    die: int
    speed: int
    edge: int
    reach: Reach  # as it stood before the roll
    penalty: int
    total: int
    ready: bool
    gain: Literal["inside", "opening"] | None = None  # at bay, he beat the foe's total. An opening helps his Close.


UNROLLED = SpeedRoll(0, 0, 0, Reach.EVEN, 0, 0, ready=True)
_AT_BAY = Reach.AT_BAY  # quicker to look up than a member
_speed_roll = builder(SpeedRoll)


def roll_speed(
    pair: tuple[Footing, Footing], dice: tuple[int, int], edges: tuple[int, int]
) -> tuple[tuple[SpeedRoll, SpeedRoll], bool]:
    """Both fighters' rolls, and whether the shorter is inside afterwards."""
    first, second = pair
    if not first.arms.rules.options.speed:
        return (UNROLLED, UNROLLED), False
    first_total, second_total = speed_total(first, dice[0], edges[0]), speed_total(second, dice[1], edges[1])
    a = _roll(first, dice[0], edges[0], first_total, first_total > second_total)
    b = _roll(second, dice[1], edges[1], second_total, second_total > first_total)
    return (a, b), first.inside or a.gain == "inside" or b.gain == "inside"


def speed_total(footing: Footing, die: int, edge: int) -> int:
    return die + footing.hand.speed + edge - footing.penalty


def _roll(footing: Footing, die: int, edge: int, total: int, is_faster: bool) -> SpeedRoll:
    gain: Literal["inside", "opening"] | None = None
    if is_faster and footing.reach is _AT_BAY:
        gain = "inside" if footing.can_attack else "opening"
    ready = total >= footing.arms.rules.numbers.ready
    return _speed_roll(die, footing.hand.speed, edge, footing.reach, footing.penalty, total, ready, gain)


def step_score(arms: Arms, die: int | None) -> int:
    """The highest steps first; ties go by lot. With no Speed roll, everyone ties."""
    return 0 if die is None else die + arms.main.speed
