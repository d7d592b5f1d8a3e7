"""The ways in which a side might meet the foe. The master looks ahead with each, and follows the best for a round."""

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

_MAX_STEPS_TO_POST = 10  # steps
_MAX_ROUTE = 60

Move = Callable[[Movement, FighterState], Order]


@dataclass(frozen=True, slots=True)
class Manoeuvre:
    """How the free fighters move until the fighting starts. Those with no move of their own go for the nearest foe."""

    why: str
    moves: Mapping[str, Move] = field(default_factory=dict)
    waits: bool = False  # it comes to nothing unless the foe attacks


def candidate_manoeuvres(movement: Movement, duels: DuelValues, band: list[FighterState]) -> Iterator[Manoeuvre]:
    view, to_foes = movement.view, movement.to_foes
    yield Manoeuvre("Go straight at them: nothing is gained by waiting or by going round.")
    leader = min(band, key=lambda man: to_foes[man.at])
    if to_foes[leader.at] == NO_WALK:
        return

    def mean_chance(man: FighterState, ground: Ground) -> float:
        foes = sorted(movement.foes, key=lambda foe: distance(man.at, foe.at))[:4]
        return round(sum(duels.chance(man, foe, ground) for foe in foes) / len(foes), 6)

    why = "Stand, and let them come on to this ground."
    yield Manoeuvre(why, {man.id: _move_to(man.at) for man in band}, waits=True)
    yield from _take_best_ground(view.board, band, mean_chance)
    route = (leader.at, *descend(view.board, to_foes, leader.at, _MAX_ROUTE))
    tight_steps = [step for step, tile in enumerate(route) if view.board.ground(tile) is Ground.TIGHT]
    if tight_steps:
        front_man = max(band, key=lambda man: mean_chance(man, Ground.TIGHT))
        yield from _use_choke_point(movement, band, front_man, route, tight_steps[0])
        need_room = [man for man in band if mean_chance(man, Ground.TIGHT) < mean_chance(man, Ground.OPEN)]
        yield from _detours(movement, band, need_room, frozenset(route[step] for step in tight_steps))
    if len(band) > 1:
        yield from _flanks(movement, band)
        yield from _pincer(movement, band, leader, route)


def _move_to(tile: Tile) -> Move:
    return lambda movement, man: movement.go_to(man, tile)


def _take_best_ground(
    board: Board, band: list[FighterState], mean_chance: Callable[[FighterState, Ground], float]
) -> Iterator[Manoeuvre]:
    posts: dict[str, Tile] = {}
    for man in band:
        nearby = [ground for ground in GROUNDS if walks_to_ground(board, ground)[man.at] <= _MAX_STEPS_TO_POST]
        best = max(nearby, key=lambda ground: mean_chance(man, ground))
        path = descend(board, walks_to_ground(board, best), man.at, _MAX_STEPS_TO_POST, posts.values())
        posts[man.id] = path[-1] if path else man.at
    if any(posts[man.id] != man.at for man in band):
        why = "Take the ground that suits his weapon against theirs, and let them come."
        yield Manoeuvre(why, {id_: _move_to(tile) for id_, tile in posts.items()}, waits=True)


def _use_choke_point(
    movement: Movement, band: list[FighterState], front_man: FighterState, route: tuple[Tile, ...], first: int
) -> Iterator[Manoeuvre]:
    """Manoeuvres at the first Tight tile on the route to the foe, which is `route[first]`."""
    view, board = movement.view, movement.view.board

    def behind_front_man(movement: Movement, man: FighterState) -> Order:
        to_foes, view = movement.to_foes, movement.view
        ahead = to_foes[view.fighters[front_man.id].at] - view.allowance(front_man.id)
        room = to_foes[man.at] - max(ahead, 1) - 2
        return movement.follow(man, to_foes, max(0, min(view.allowance(man.id), room)))

    if len(band) > 1:
        why = "Only one can fight in the gap: the best man for Tight ground goes first."
        yield Manoeuvre(why, {man.id: behind_front_man for man in band if man is not front_man})
    if first > _MAX_STEPS_TO_POST:
        return
    door = route[first]
    stays = {man.id: _move_to(man.at) for man in band}
    yield Manoeuvre(
        "Hold the door with the best man for Tight ground.", stays | {front_man.id: _move_to(door)}, waits=True
    )
    if not first:
        return
    mouth, to_door = route[first - 1], board.walks_to(door)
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
            blocked = line is not None and any(
                post in line.between or _blocks_line(board, tile, post, mouth) for post in posts.values()
            )
            return blocked, abs(distance(tile, mouth) - wanted), board.walk(tile, man.at)

        posts[man.id] = min((tile for tile in ring if tile not in posts.values()), key=cost)
    why = "Hold the door from this side: whoever comes through meets them all at once."
    yield Manoeuvre(why, stays | {id_: _move_to(tile) for id_, tile in posts.items()}, waits=True)


def _blocks_line(board: Board, tile: Tile, post: Tile, mouth: Tile) -> bool:
    line = board.line(post, mouth)
    return line is not None and tile in line.between


@lru_cache(maxsize=8)
def _tight_tiles(board: Board) -> frozenset[Tile]:
    return frozenset(tile for tile in board.floor() if board.ground(tile) is Ground.TIGHT)


def _avoiding(tiles: frozenset[Tile]) -> Move:
    def move(movement: Movement, man: FighterState) -> Order:
        walks = movement.to_foes_avoiding(tiles)
        return movement.follow(man, walks if walks[man.at] != NO_WALK else movement.to_foes)

    return move


def _detours(
    movement: Movement, band: list[FighterState], need_room: list[FighterState], tunnel: frozenset[Tile]
) -> Iterator[Manoeuvre]:
    """Routes that avoid all Tight ground if that can be done, and otherwise the nearest gap."""
    for avoided in (_tight_tiles(movement.view.board), tunnel):
        if any(movement.to_foes_avoiding(avoided)[man.at] != NO_WALK for man in band):
            yield Manoeuvre(
                "Go round: the straight way leads on to Tight ground.", {man.id: _avoiding(avoided) for man in band}
            )
            if 0 < len(need_room) < len(band):
                why = "Long weapons go round, and short ones take the narrow way."
                yield Manoeuvre(why, {man.id: _avoiding(avoided) for man in need_room})
            return


def _flanks(movement: Movement, band: list[FighterState]) -> Iterator[Manoeuvre]:
    """All go for the foe at one end of their line."""
    foes = movement.foes
    across = sum(foe.at[0] for foe in foes) * len(band) - sum(man.at[0] for man in band) * len(foes)
    down = sum(foe.at[1] for foe in foes) * len(band) - sum(man.at[1] for man in band) * len(foes)
    line = sorted(foes, key=lambda foe: foe.at[0] * down - foe.at[1] * across)
    for end in (line[0], line[-1]) if len(line) > 1 else ():

        def move(movement: Movement, man: FighterState, end: str = end.id) -> Order:
            foe = movement.view.fighters[end]
            return movement.chase(man, foe, movement.view.board.walk(man.at, foe.at))

        yield Manoeuvre("Fall on one end of their line, before the rest can help.", {man.id: move for man in band})


def _pincer(
    movement: Movement, band: list[FighterState], leader: FighterState, route: tuple[Tile, ...]
) -> Iterator[Manoeuvre]:
    """The rear half of the band takes another route than the leader's, if there is one."""
    if len(route) < 5:
        return
    x, y = route[len(route) // 2]
    avoided = frozenset(
        (x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if (x + dx, y + dy) in movement.view.board
    )
    followers = sorted((man for man in band if man is not leader), key=lambda man: -movement.to_foes[man.at])
    rear = followers[: len(band) // 2]
    walks = movement.to_foes_avoiding(avoided)
    if any(movement.to_foes[man.at] + 2 < walks[man.at] < NO_WALK for man in rear):
        yield Manoeuvre(
            "Come at them from two sides, so that they can neither run nor face one way.",
            {man.id: _avoiding(avoided) for man in rear},
        )
