"""Where foes can attack: from where they stand, and from wherever they could march this round."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from game.rules.doors import door_damage, door_use, doors_beside
from game.rules.footing import Gap, footings, gap_between, hindrance
from game.rules.ground import EXTENDED, Ground
from game.rules.terrain import Terrain, Tile, distance
from game.rules.view import View


@dataclass(frozen=True, slots=True)
class Threat:
    march: frozenset[Tile]  # where he could stand after this round's marching
    reach: frozenset[Tile]  # the further tiles that he could attack from there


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


def threat_of(view: View, foe: str) -> Threat:
    """If the other side stands still. His own friends are taken to make way."""
    arms, march = view.arms[foe], _marching_range(view, foe, view.allowance(foe))
    weapons, reach = [hand.weapon for hand in (arms.main, arms.off) if hand], set[Tile]()
    usable = [Gap(each, Ground.OPEN) for each in range(1, EXTENDED + 1)]

    def can_attack(gap: Gap | None) -> bool:
        return gap is not None and not all(hindrance(arms.rules.options, weapon, gap) for weapon in weapons)

    most = max((gap.distance for gap in usable if can_attack(gap)), default=0)
    span = range(-most, most + 1)
    stands = [(view.board, tile) for tile in march]
    stands += [(view.board.with_tiles({door: Terrain.OPEN_DOOR}), tile) for tile, door in _doors_in_range(view, foe)]
    for board, (x, y) in stands:
        for target in {(x + across, y + down) for across in span for down in span} - march - reach:
            if board.is_floor(target) and can_attack(gap_between(board, {}, "red", (x, y), target)):
                reach.add(target)
    return Threat(frozenset(march), frozenset(reach))


def _doors_in_range(view: View, fighter: str) -> Iterator[tuple[Tile, Tile]]:
    """Each tile from which he could open or break a door this round, with that door."""
    arms, side = view.arms[fighter], view.fighters[fighter].side
    for tile in _marching_range(view, fighter, view.allowance(fighter) - 1) if view.doors else ():
        for door in (view.doors[at] for at in doors_beside(view.doors, tile)):
            if not door.open and (door_use(door, side, arms) == "open" or door_damage(arms) >= door.strength):
                yield tile, door.at


def _marching_range(view: View, fighter: str, allowance: int) -> set[Tile]:
    man = view.fighters[fighter]
    reached, frontier = {man.at}, {man.at}
    for _ in range(allowance):
        steps = {step for tile in frontier for step in view.board.steps(tile)} - reached
        steps = {step for step in steps if view.sides.get(step, man.side) == man.side}
        reached |= steps
        frontier = {step for step in steps if foes_met_at(view, fighter, step) <= view.engagements[fighter].keys()}
    return reached
