"""The ways in which a side might meet the foe. The master looks ahead with each, and follows the best for a round."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from game.ai.assignments import wanted_tiles
from game.ai.hints import Hint
from game.ai.master.duel_values import DuelValues
from game.ai.planner.ground import walks_to_ground
from game.ai.planner.side_plan import SidePlan
from game.ai.planner.ways import Way
from game.rules.board import Board
from game.rules.footing import best_range
from game.rules.ground import GROUNDS, Ground
from game.rules.orders import WAIT, Action, Order, march
from game.rules.state import FighterState
from game.rules.steps import descend
from game.rules.terrain import Tile, distance
from game.rules.walks import NO_WALK, Walks

_MAX_STEPS_TO_POST = 10  # steps
_MAX_ROUTE = 60
_MOST_WAYS = 3

Move = Callable[[SidePlan, FighterState], Order]


@dataclass(frozen=True, slots=True)
class Manoeuvre:
    """How the free fighters move until the fighting starts. Those with no move of their own follow the planner."""

    moves: Mapping[str, Move]
    why: str = ""
    waits: bool = False  # it comes to nothing unless the foe attacks

    def orders(self, plan: SidePlan, band: list[FighterState]) -> dict[str, Hint]:
        rest = [man for man in band if man.id not in self.moves]
        moves = {man.id: Hint(self.moves[man.id](plan, man), self.why) for man in band if man.id in self.moves}
        return moves | plan.attack(plan.share_out(rest)) if rest else moves


PLANNED = Manoeuvre({})


def candidate_manoeuvres(plan: SidePlan, duels: DuelValues, band: list[FighterState]) -> Iterator[Manoeuvre]:
    view, to_foes = plan.view, plan.to_foes
    yield PLANNED
    leader = min(band, key=lambda man: to_foes[man.at])
    if to_foes[leader.at] == NO_WALK:
        return
    if wanted_tiles(view, plan.foes):  # the look-ahead values every foe alike, and would settle for the easiest
        return

    def mean_chance(man: FighterState, ground: Ground) -> float:
        foes = sorted(plan.foes, key=lambda foe: distance(man.at, foe.at))[:4]
        return round(sum(duels.chance(man, foe, ground) for foe in foes) / len(foes), 6)

    why = "Stand, and let them come on to this ground."
    yield Manoeuvre({man.id: _move_to(man.at) for man in band}, why, waits=True)
    yield from _take_best_ground(view.board, band, mean_chance)
    yield from _other_shares(plan, band)
    route = (leader.at, *descend(view.board, to_foes, leader.at, _MAX_ROUTE))
    tight_steps = [step for step, tile in enumerate(route) if view.board.ground(tile) is Ground.TIGHT]
    if tight_steps:
        front_man = max(band, key=lambda man: mean_chance(man, Ground.TIGHT))
        yield from _use_choke_point(plan, band, front_man, route, tight_steps[0])
    if len(band) > 1:
        yield from _flanks(plan, band)
        yield from _pincer(plan, band, leader, route)


def _move_to(tile: Tile) -> Move:
    return lambda plan, man: plan.go_to(man, (tile,))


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
        why = "Take the ground that suits the weapon against theirs, and let them come."
        yield Manoeuvre({id_: _move_to(tile) for id_, tile in posts.items()}, why, waits=True)


def _use_choke_point(
    plan: SidePlan, band: list[FighterState], front_man: FighterState, route: tuple[Tile, ...], first: int
) -> Iterator[Manoeuvre]:
    """Manoeuvres at the first Tight tile on the route to the foe, which is `route[first]`."""
    view, board = plan.view, plan.view.board

    def behind_front_man(plan: SidePlan, man: FighterState) -> Order:
        to_foes, view = plan.to_foes, plan.view
        ahead = to_foes[view.fighters[front_man.id].at] - view.allowance(front_man.id)
        room = to_foes[man.at] - max(ahead, 1) - 2
        return _follow(plan, man, to_foes, max(0, min(view.allowance(man.id), room)))

    if len(band) > 1:
        why = "Only one can fight in the gap: the best man at 1 tile goes first."
        yield Manoeuvre({man.id: behind_front_man for man in band if man is not front_man}, why)
    if first > _MAX_STEPS_TO_POST:
        return
    door = route[first]
    stays = {man.id: _move_to(man.at) for man in band}
    yield Manoeuvre(
        stays | {front_man.id: _move_to(door)}, "Hold the door with the best man for Tight ground.", waits=True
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
    yield Manoeuvre(stays | {id_: _move_to(tile) for id_, tile in posts.items()}, why, waits=True)


def _blocks_line(board: Board, tile: Tile, post: Tile, mouth: Tile) -> bool:
    line = board.line(post, mouth)
    return line is not None and tile in line.between


def _other_shares(plan: SidePlan, band: list[FighterState]) -> Iterator[Manoeuvre]:
    """The band shared among the ways otherwise than the planner has it: all by one way, or all but one man."""
    ways = [way for way in plan.ways.distinct if all(way.costs()[man.at] != NO_WALK for man in band)]
    if len(ways) < 2:
        return
    ways = sorted(ways, key=lambda way: sum(way.costs()[man.at] for man in band))[:_MOST_WAYS]
    planned = {id_: share.way for id_, share in plan.share_out(band).items()}
    pins = min(band, key=lambda man: ways[0].costs()[man.at])
    for way in ways:
        together = {man.id: way for man in band}
        options = [(together, "All go by one way, so that none of them meets the foe alone.")]
        if way is not ways[0] and len(band) > 2:
            options.append((together | {pins.id: ways[0]}, "One pins them at the nearest way, and the rest go round."))
        for shares, why in options:
            if shares != planned:
                yield Manoeuvre({id_: _by_way(each) for id_, each in shares.items()}, why)


def _by_way(way: Way) -> Move:
    return lambda plan, man: march(way.costs().path(man.at, plan.view.allowance(man.id), plan.view.sides))


def _follow(plan: SidePlan, man: FighterState, walks: Walks, most: int) -> Order:
    return march(descend(plan.view.board, walks, man.at, most, plan.view.sides))


def _avoiding(tiles: frozenset[Tile]) -> Move:
    def move(plan: SidePlan, man: FighterState) -> Order:
        walks = plan.view.board.walks_round([foe.at for foe in plan.foes], tiles)
        return _follow(plan, man, walks if walks[man.at] != NO_WALK else plan.to_foes, plan.view.allowance(man.id))

    return move


def _flanks(plan: SidePlan, band: list[FighterState]) -> Iterator[Manoeuvre]:
    """All go for the foe at one end of their line."""
    foes = plan.foes
    across = sum(foe.at[0] for foe in foes) * len(band) - sum(man.at[0] for man in band) * len(foes)
    down = sum(foe.at[1] for foe in foes) * len(band) - sum(man.at[1] for man in band) * len(foes)
    line = sorted(foes, key=lambda foe: foe.at[0] * down - foe.at[1] * across)
    for end in (line[0], line[-1]) if len(line) > 1 and not plan.ways.exposed else ():

        def move(plan: SidePlan, man: FighterState, end: str = end.id) -> Order:
            reachable = plan.view.board.walk(man.at, plan.view.fighters[end].at) != NO_WALK
            return Order(Action.MARCH, end) if reachable else WAIT

        yield Manoeuvre({man.id: move for man in band}, "Fall on one end of their line, before the rest can help.")


def _pincer(
    plan: SidePlan, band: list[FighterState], leader: FighterState, route: tuple[Tile, ...]
) -> Iterator[Manoeuvre]:
    """The rear half of the band takes another route than the leader's, if there is one."""
    if len(route) < 5:
        return
    x, y = route[len(route) // 2]
    avoided = frozenset(
        (x + dx, y + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if (x + dx, y + dy) in plan.view.board
    )
    followers = sorted((man for man in band if man is not leader), key=lambda man: -plan.to_foes[man.at])
    rear = followers[: len(band) // 2]
    walks = plan.view.board.walks_round([foe.at for foe in plan.foes], avoided)
    if any(plan.to_foes[man.at] + 2 < walks[man.at] < NO_WALK for man in rear):
        yield Manoeuvre(
            {man.id: _avoiding(avoided) for man in rear},
            "Come at them from two sides, so that they can neither run nor face one way.",
        )
