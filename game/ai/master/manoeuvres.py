"""The ways in which a side might meet the foe. The master rehearses each, and follows the best for a round."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from game.ai.master.duel_values import DuelValues
from game.ai.movement import Movement, walks_to_ground
from game.rules.board import Board
from game.rules.footing import best_range
from game.rules.ground import GROUNDS, Ground
from game.rules.orders import Order
from game.rules.state import FighterState
from game.rules.steps import descend
from game.rules.terrain import Tile, distance
from game.rules.walks import NO_WALK

_FURTHEST_POST = 10  # steps
_LONGEST_WAY = 60

Move = Callable[[Movement, FighterState], Order]


@dataclass(frozen=True, slots=True)
class Manoeuvre:
    """How the free fighters move until the fighting starts. Those with no move of their own go for the nearest foe."""

    why: str
    moves: Mapping[str, Move] = field(default_factory=dict)
    waits: bool = False  # it comes to nothing unless the foe attacks


def plans(legwork: Movement, lore: DuelValues, band: list[FighterState]) -> Iterator[Manoeuvre]:
    view, to_foes = legwork.view, legwork.to_foes
    yield Manoeuvre("Go straight at them: nothing is gained by waiting or by going round.")
    leader = min(band, key=lambda man: to_foes[man.at])
    if to_foes[leader.at] == NO_WALK:
        return

    def prospects(man: FighterState, ground: Ground) -> float:
        foes = sorted(legwork.foes, key=lambda foe: distance(man.at, foe.at))[:4]
        return round(sum(lore.chance(man, foe, ground) for foe in foes) / len(foes), 6)

    why = "Stand, and let them come on to this ground."
    yield Manoeuvre(why, {man.id: _to(man.at) for man in band}, waits=True)
    yield from _own_ground(view.board, band, prospects)
    way = (leader.at, *descend(view.board, to_foes, leader.at, _LONGEST_WAY))
    narrows = [step for step, tile in enumerate(way) if view.board.ground(tile) is Ground.TIGHT]
    if narrows:
        champion = max(band, key=lambda man: prospects(man, Ground.TIGHT))
        yield from _at_the_narrows(legwork, band, champion, way, narrows[0])
        clumsy = [man for man in band if prospects(man, Ground.TIGHT) < prospects(man, Ground.OPEN)]
        yield from _ways_round(legwork, band, clumsy, frozenset(way[step] for step in narrows))
    if len(band) > 1:
        yield from _flanks(legwork, band)
        yield from _pincer(legwork, band, leader, way)


def _to(tile: Tile) -> Move:
    return lambda legwork, man: legwork.go_to(man, tile)


def _own_ground(
    board: Board, band: list[FighterState], prospects: Callable[[FighterState, Ground], float]
) -> Iterator[Manoeuvre]:
    posts: dict[str, Tile] = {}
    for man in band:
        at_hand = [ground for ground in GROUNDS if walks_to_ground(board, ground)[man.at] <= _FURTHEST_POST]
        best = max(at_hand, key=lambda ground: prospects(man, ground))
        path = descend(board, walks_to_ground(board, best), man.at, _FURTHEST_POST, posts.values())
        posts[man.id] = path[-1] if path else man.at
    if any(posts[man.id] != man.at for man in band):
        why = "Take the ground that suits his weapon against theirs, and let them come."
        yield Manoeuvre(why, {id_: _to(tile) for id_, tile in posts.items()}, waits=True)


def _at_the_narrows(
    legwork: Movement, band: list[FighterState], champion: FighterState, way: tuple[Tile, ...], first: int
) -> Iterator[Manoeuvre]:
    view, board = legwork.view, legwork.view.board

    def behind_champion(legwork: Movement, man: FighterState) -> Order:
        to_foes, view = legwork.to_foes, legwork.view
        ahead = to_foes[view.fighters[champion.id].at] - view.allowance(champion.id)
        room = to_foes[man.at] - max(ahead, 1) - 2
        return legwork.follow(man, to_foes, max(0, min(view.allowance(man.id), room)))

    if len(band) > 1:
        why = "Only one can fight in the gap: the best man for Tight ground goes first."
        yield Manoeuvre(why, {man.id: behind_champion for man in band if man is not champion})
    if first > _FURTHEST_POST:
        return
    door = way[first]
    stays = {man.id: _to(man.at) for man in band}
    yield Manoeuvre("Hold the door with the best man for Tight ground.", stays | {champion.id: _to(door)}, waits=True)
    if not first:
        return
    mouth, to_door = way[first - 1], board.walks_to(door)
    around = ((mouth[0] + dx, mouth[1] + dy) for dx in range(-2, 3) for dy in range(-2, 3))
    ring = [
        tile
        for tile in around
        if board.is_floor(tile)
        and to_door[tile] > 1
        and board.line(tile, mouth)
        and board.ground(tile) is not Ground.TIGHT
    ]
    posts: dict[str, Tile] = {}
    for man in band[: len(ring)]:
        wanted = best_range(view.level.rules.options, view.arms[man.id].main.weapon, Ground.RESTRICTED)

        def cost(tile: Tile, man: FighterState = man, wanted: int = wanted) -> tuple[bool, int, int]:
            line = board.line(tile, mouth)
            screened = line is not None and any(
                post in line.between or _screens(board, tile, post, mouth) for post in posts.values()
            )
            return screened, abs(distance(tile, mouth) - wanted), board.walk(tile, man.at)

        posts[man.id] = min((tile for tile in ring if tile not in posts.values()), key=cost)
    why = "Hold the door from this side: whoever comes through meets them all at once."
    yield Manoeuvre(why, stays | {id_: _to(tile) for id_, tile in posts.items()}, waits=True)


def _screens(board: Board, tile: Tile, post: Tile, mouth: Tile) -> bool:
    line = board.line(post, mouth)
    return line is not None and tile in line.between


@lru_cache(maxsize=8)
def _tight_tiles(board: Board) -> frozenset[Tile]:
    return frozenset(tile for tile in board.floor() if board.ground(tile) is Ground.TIGHT)


def _avoiding(tiles: frozenset[Tile]) -> Move:
    def move(legwork: Movement, man: FighterState) -> Order:
        walks = legwork.to_foes_avoiding(tiles)
        return legwork.follow(man, walks if walks[man.at] != NO_WALK else legwork.to_foes)

    return move


def _ways_round(
    legwork: Movement, band: list[FighterState], clumsy: list[FighterState], tunnel: frozenset[Tile]
) -> Iterator[Manoeuvre]:
    """Clear of all Tight ground if that can be done, and otherwise by any other gap than the nearest."""
    for shunned in (_tight_tiles(legwork.view.board), tunnel):
        if any(legwork.to_foes_avoiding(shunned)[man.at] != NO_WALK for man in band):
            yield Manoeuvre(
                "Go round: the straight way leads on to Tight ground.", {man.id: _avoiding(shunned) for man in band}
            )
            if 0 < len(clumsy) < len(band):
                why = "Long weapons go round, and short ones take the narrow way."
                yield Manoeuvre(why, {man.id: _avoiding(shunned) for man in clumsy})
            return


def _flanks(legwork: Movement, band: list[FighterState]) -> Iterator[Manoeuvre]:
    """All go for the foe at one end of their line."""
    foes = legwork.foes
    across = sum(foe.at[0] for foe in foes) * len(band) - sum(man.at[0] for man in band) * len(foes)
    down = sum(foe.at[1] for foe in foes) * len(band) - sum(man.at[1] for man in band) * len(foes)
    line = sorted(foes, key=lambda foe: foe.at[0] * down - foe.at[1] * across)
    for end in (line[0], line[-1]) if len(line) > 1 else ():

        def move(legwork: Movement, man: FighterState, end: str = end.id) -> Order:
            foe = legwork.view.fighters[end]
            return legwork.go_at(man, foe, legwork.view.board.walk(man.at, foe.at))

        yield Manoeuvre("Fall on one end of their line, before the rest can help.", {man.id: move for man in band})


def _pincer(
    legwork: Movement, band: list[FighterState], leader: FighterState, way: tuple[Tile, ...]
) -> Iterator[Manoeuvre]:
    """The hindmost half keep well off the leader's way, if some other leads to the foe."""
    if len(way) < 5:
        return
    x, y = way[len(way) // 2]
    shunned = frozenset(
        (x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if (x + dx, y + dy) in legwork.view.board
    )
    rear = sorted((man for man in band if man is not leader), key=lambda man: -legwork.to_foes[man.at])[
        : len(band) // 2
    ]
    walks = legwork.to_foes_avoiding(shunned)
    if any(legwork.to_foes[man.at] + 2 < walks[man.at] < NO_WALK for man in rear):
        yield Manoeuvre(
            "Come at them from two sides, so that they can neither run nor face one way.",
            {man.id: _avoiding(shunned) for man in rear},
        )
