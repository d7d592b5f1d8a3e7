"""What shut doors cost a side's routes."""

from collections.abc import Iterable

from game.rules.arms import Arms
from game.rules.doors import door_damage, door_use
from game.rules.level import DoorState, Side
from game.rules.terrain import Tile
from game.rules.view import View

_LONGEST_DELAY = 200  # steps; a search spends time on each, and any way round is better than this by now

DoorDelays = tuple[tuple[int, Tile], ...]
"""The extra steps that each shut door costs, and its tile."""


def rounds_to_pass(door: DoorState, side: Side, arms: Arms) -> int:
    """How many of his orders it takes to open that door, or to break it."""
    return -(-door.strength // door_damage(arms)) if door_use(door, side, arms) == "strike" else 1


def door_delays(view: View, side: Side) -> DoorDelays:
    """Each door is costed for the fighter who would have it open soonest."""
    if not view.doors:
        return ()
    kinds = {view.arms[man.id] for man in view.band(side)}
    return tuple([(_delay(door, side, kinds), at) for at, door in view.doors.items() if not door.open])


def _delay(door: DoorState, side: Side, kinds: Iterable[Arms]) -> int:
    # The first of those rounds is the one in which he comes up to it, of which he loses half on average.
    steps = (rounds_to_pass(door, side, arms) * arms.move - arms.move // 2 for arms in kinds)
    return min([_LONGEST_DELAY, *steps])
