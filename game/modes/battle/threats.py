"""Where foes can attack: from where they stand, and from wherever they could march this round."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from game.rules.arms import Arms
from game.rules.footing import footings, gap_between, hindrance
from game.rules.ground import EXTENDED
from game.rules.terrain import Tile, distance
from game.rules.view import View

_IN_RANGE = [(x, y) for x in range(-EXTENDED, EXTENDED + 1) for y in range(-EXTENDED, EXTENDED + 1) if x or y]


@dataclass(frozen=True, slots=True)
class Threat:
    march: frozenset[Tile]  # where they could stand after this round's marching
    reach: frozenset[Tile]  # the further tiles that they could attack from there


@lru_cache(maxsize=4096)
def foes_met_at(view: View, fighter: str, tile: Tile) -> frozenset[str]:
    """The foes whom he would be engaged with if he stood on the tile. A new one stops a march."""
    side, arms = view.fighters[fighter].side, view.arms[fighter]
    return frozenset(
        foe.id
        for foe in view.state.fighters
        if foe.side != side
        and 0 < distance(tile, foe.at) <= EXTENDED
        and footings(arms, view.arms[foe.id], gap_between(view.board, view.sides, side, tile, foe.at))
    )


def threat_of(view: View, foes: Iterable[str]) -> Threat:
    """Of fighters of one side, if the other side stands still. Their own friends are taken to make way."""
    board, places = view.board, defaultdict[Arms, set[Tile]](set)
    for foe in foes:
        places[view.arms[foe]] |= _marching_range(view, foe)
    march, reach = set[Tile]().union(*places.values()), set[Tile]()
    for arms, tiles in places.items():
        weapons = [hand.weapon for hand in (arms.main, arms.off) if hand]
        for x, y in tiles:
            for target in [(x + across, y + down) for across, down in _IN_RANGE]:
                if target in march or target in reach or not board.is_floor(target):
                    continue
                gap = gap_between(board, {}, "red", (x, y), target)
                if gap and not all(hindrance(arms.rules.options, weapon, gap) for weapon in weapons):
                    reach.add(target)
    return Threat(frozenset(march), frozenset(reach))


def _marching_range(view: View, fighter: str) -> set[Tile]:
    man = view.fighters[fighter]
    reached, frontier = {man.at}, {man.at}
    for _ in range(view.allowance(fighter)):
        steps = {step for tile in frontier for step in view.board.steps(tile)} - reached
        steps = {step for step in steps if view.sides.get(step, man.side) == man.side}
        reached |= steps
        frontier = {step for step in steps if foes_met_at(view, fighter, step) <= view.engagements[fighter].keys()}
    return reached
