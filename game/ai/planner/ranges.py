"""Getting into range, for one who cannot walk up to a foe or whose weapon is useless toe to toe."""

from functools import lru_cache

from game.ai.planner.threats import gaps_around
from game.rules.arms import Arms, with_sidearm
from game.rules.footing import Gap, footings, hindrance
from game.rules.ground import Ground
from game.rules.level import OTHER
from game.rules.orders import Action, Order, march
from game.rules.state import FighterState
from game.rules.steps import descend
from game.rules.terrain import Tile, distance
from game.rules.view import View
from game.rules.walks import NO_WALK, Walks

_ADJACENT = Gap(1, Ground.TIGHT)


@lru_cache(maxsize=4096)
def needs_room(arms: Arms) -> bool:
    """Whether the main weapon cannot attack at 1 tile. Only a weapon defined by a level can be like that."""
    return hindrance(arms.rules.options, arms.main.weapon, _ADJACENT) is not None


class Ranges:
    """One side's walks into range for one round. `standing` are the tiles of its fighters who will not move."""

    def __init__(self, view: View, standing: set[Tile]) -> None:
        self._view, self._standing = view, standing
        self._known: dict[Arms, tuple[Walks, set[Tile]]] = {}

    def approach(self, man: FighterState) -> Order | None:
        """A March into range, or a Draw of the weapon that has one. None if neither weapon has."""
        view, arms = self._view, self._view.arms[man.id]
        walks, _ = self._to_range(man, arms)
        if walks[man.at] != NO_WALK:
            return march(descend(view.board, walks, man.at, view.allowance(man.id), view.sides))
        if man.kit.sidearm and self._to_range(man, with_sidearm(arms))[0][man.at] != NO_WALK:
            return Order(Action.DRAW)
        return None

    def to_obstacle(self, man: FighterState) -> Order:
        """Straight towards the nearest foe for as far as he safely can, so that two sides meet across a moat."""
        view, path = self._view, [man.at]
        _, exposed = self._to_range(man, view.arms[man.id])
        x, y = min((foe.at for foe in view.band(OTHER[man.side])), key=lambda tile: distance(man.at, tile))
        while len(path) <= view.allowance(man.id):
            free = (step for step in view.board.steps(path[-1]) if step not in exposed and step not in view.sides)
            step = min((path[-1], *free), key=lambda tile: (tile[0] - x) ** 2 + (tile[1] - y) ** 2)
            if step == path[-1]:
                break
            path.append(step)
        return march(tuple(path[1:]))

    def _to_range(self, man: FighterState, arms: Arms) -> tuple[Walks, set[Tile]]:
        """Walks to the tiles from which those arms can attack, and the tiles that they avoid.

        Those are exposed: a foe whom he can neither hit nor walk up to could attack him there.
        """
        if arms not in self._known:
            view, goals, exposed = self._view, set(), set()
            for foe in view.band(OTHER[man.side]):
                for tile, gap in gaps_around(view.board, foe.at):
                    if pair := footings(arms, view.arms[foe.id], gap):
                        if pair[0].can_attack:
                            goals.add(tile)
                        elif view.board.walk(tile, foe.at) == NO_WALK:
                            exposed.add(tile)
            walks = view.board.walks_round(goals - view.sides.keys(), self._standing | (exposed - goals))
            self._known[arms] = walks, exposed
        return self._known[arms]
