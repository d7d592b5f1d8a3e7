"""The distinct ways to a side's foes, and the routes past them to a tile.

A marcher stops where a foe can attack him, so the foes' reach is a wall with a number of fronts: the connected
stretches of its edge. Each front is one way. Its length in tiles is how many can fight abreast there.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from itertools import islice
from typing import NamedTuple

from game.ai.door_delays import DoorDelays
from game.ai.heuristics import ground_lead
from game.ai.lazy import lazy
from game.ai.planner.costs import Costs, Delay, cache_size, costs_of
from game.ai.planner.grid import Grid, TileSet, grid_of
from game.rules.arms import Arms, with_sidearm
from game.rules.board import Board
from game.rules.footing import Gap, hindrance
from game.rules.ground import EXTENDED, GROUNDS, LONGEST_RANGE, Ground
from game.rules.terrain import Tile, distance
from game.rules.walks import NO_WALK

# All costs are in steps.
TURN = 22  # waiting for one fight to end
_EXPOSED = 30  # a tile under a weapon whose bearer cannot be reached from it
_ENGAGED = 20  # a tile in a foe's reach, to one who wants to get past him
_POST = 3  # a tile kept by a friend, who has to make way
_CRAMPED = 3  # a Tight tile, to a long weapon that may be caught on it
_LEAD = 3.0  # for each point of damage a round by which the holders of a way would beat him
_OUTNUMBERED = 8.0  # for each further holder that one man would have to face
_SEARCHES_A_PLACING = 2  # on average
_MIN_CRAMP = 2.0  # damage a round that he loses on Tight ground, for it to be worth avoiding
_MOST_ABREAST = 2  # friends whose places he could take from where he queues
_MOST_OFFERS = 4  # ways that one man weighs: the nearest, as the crow flies
_MOST_WAYS = 12  # with more fronts than this the battle is a general melee, and they count as one
_CROWD, _MOST_WAYS_IN_A_CROWD = 16, 8  # foes; each way to more than that many is dear to search


class Foe(NamedTuple):
    at: Tile
    arms: Arms
    stands: bool  # he is fighting or at his post, so he will still be there
    extra: int  # what it costs to attack him, beyond the walk


class Reach(NamedTuple):
    beside: TileSet  # the tiles one step from a fighter
    near: TileSet  # those, and the others that he can attack and be reached from
    exposed: TileSet  # the tiles that he can attack across an obstacle


@lru_cache(maxsize=2048)
def gaps_around(board: Board, at: Tile, radius: int = EXTENDED) -> list[tuple[Tile, Gap]]:
    span = range(-radius, radius + 1)
    around = ((at[0] + dx, at[1] + dy) for dx in span for dy in span if dx or dy)
    lines = ((tile, board.line(tile, at)) for tile in around if board.is_floor(tile))
    return [(tile, Gap(line.distance, line.ground)) for tile, line in lines if line]


@lru_cache(maxsize=4096)
def reach_of(board: Board, at: Tile, arms: Arms) -> Reach:
    grid, options, weapon = grid_of(board), arms.rules.options, arms.main.weapon
    beside = walkable = grid.set_of(board.steps(at))
    for _ in range(EXTENDED):
        walkable |= grid.around(walkable)
    longest = max((far for far, modifier in enumerate(weapon.modifiers, 1) if modifier is not None), default=1)
    gaps = gaps_around(board, at, min(longest, LONGEST_RANGE[board.ground(at) or Ground.OPEN]))
    covered = grid.set_of(tile for tile, gap in gaps if not hindrance(options, weapon, gap))
    return Reach(beside, beside | covered & walkable, covered & ~walkable)


class Way:
    """One front, and the routes that lead to the foes through it and through no other."""

    def __init__(self, ways: "Ways", front: TileSet, others: TileSet) -> None:
        self.front, self._others, self._fighting = front, others, ways.fighting
        self._grid, self._goals, self._delays = ways.grid, ways.beside, ways.delays
        self.holders = [foe for foe, reach in zip(ways.foes, ways.reaches, strict=True) if reach.near & front]
        self.held = any(foe.stands for foe in self.holders)
        self.width = front.bit_count()
        self.room = max(1, (front & ~ways.fighting).bit_count())  # the wait for a full front is in the route's cost
        self._costs: dict[bool, Costs] = {}
        self._odds: dict[Arms, float] = {}

    def costs(self, cramped: bool = False) -> Costs:
        """`cramped` is for a fighter who would be at a loss if he were met on Tight ground."""
        if cramped not in self._costs:
            self._costs[cramped] = self.costs_with([(_CRAMPED, self._grid.grounds[Ground.TIGHT])] if cramped else [])
        return self._costs[cramped]

    @lazy
    def at(self) -> Tile:
        """One tile of the front."""
        return self._grid.last(self.front)

    @lazy
    def walks(self) -> Costs:
        """Like `costs`, but as if the friends who are fighting were not in the way."""
        delays = [delay for delay in self._delays if delay[1] != self._fighting]
        return costs_of(self._grid, self._goals, delays, self._others) if self._fighting else self.costs()

    def costs_with(self, delays: Iterable[Delay]) -> Costs:
        return costs_of(self._grid, self._goals, [*self._delays, *delays], self._others)

    def wait(self, ahead: int) -> float:
        """What it costs to come behind that many others. Foes on the march will not stay to keep a queue waiting."""
        return TURN * (ahead + 1 - self.room) / self.width if self.held and ahead >= self.room else 0.0

    def odds(self, arms: Arms) -> float:
        """What the fight there costs a man so armed: less than 0 if its ground and its holders suit him."""
        if not self.held:
            return 0.0
        if arms not in self._odds:
            leads = [_best_lead(arms, foe_arms, ground) for foe_arms, ground in self._fights]
            crowd = max(0.0, len(self.holders) / self.width - 1)
            self._odds[arms] = round(_OUTNUMBERED * crowd - _LEAD * sum(leads) / len(leads), 3)
        return self._odds[arms]

    @lazy
    def _fights(self) -> list[tuple[Arms, Ground]]:
        """Each holder's arms, and the ground on which he would be fought."""
        board = self._grid.board
        widest = next(ground for ground in reversed(GROUNDS) if self._grid.grounds[ground] & self.front)
        return [
            (foe.arms, min(widest, board.ground(foe.at) or widest, key=LONGEST_RANGE.__getitem__))
            for foe in self.holders
        ]


@lru_cache(maxsize=4096)
def _best_lead(arms: Arms, foe_arms: Arms, ground: Ground) -> float:
    return max(ground_lead(own, foe_arms, ground) for own in (arms, with_sidearm(arms)))


@lru_cache(maxsize=4096)
def _is_cramped(arms: Arms, foe_arms: Arms) -> bool:
    tight = max(ground_lead(own, foe_arms, Ground.TIGHT) for own in (arms, with_sidearm(arms)))
    return tight < 0 and ground_lead(arms, foe_arms, Ground.OPEN) - tight > _MIN_CRAMP


class Offer(NamedTuple):
    """One way, for one fighter where he stands."""

    way: Way
    costs: Costs
    walk: int  # its length; 0 if he has no other way to compare it with
    steps: float  # what the route costs him
    odds: float  # what the fight at its end does


class Ways:
    """All routes for one placing of the foes and of the friends who stand still. Get one from `ways_of`."""

    def __init__(self, grid: Grid, foes: tuple[Foe, ...], fighting: TileSet, posts: TileSet, doors: DoorDelays) -> None:
        self.grid, self.foes, self.fighting = grid, foes, fighting
        self.reaches = [reach_of(grid.board, foe.at, foe.arms) for foe in foes]
        self.occupied = grid.set_of(foe.at for foe in foes)
        self.near = self.exposed = 0
        self.beside: dict[int, TileSet] = {}
        for foe, reach in zip(foes, self.reaches, strict=True):
            self.near |= reach.near
            self.exposed |= reach.exposed
            self.beside[foe.extra] = self.beside.get(foe.extra, 0) | reach.beside
        self.near &= ~self.occupied
        self.delays: list[Delay] = [(_EXPOSED, self.exposed), (TURN, fighting), (_POST, posts)]
        for delay in {delay for delay, _ in doors}:
            self.delays.append((delay, grid.set_of(at for each, at in doors if each == delay)))
        self._coming = next((foe.arms for foe in foes if not foe.stands), None)
        self._past: dict[tuple[Tile, ...], Costs] = {}
        self._first_stops: dict[tuple[Tile, tuple[Tile, ...]], tuple[int, int]] = {}
        self._offers: dict[tuple[Tile, Arms], list[Offer]] = {}

    @lazy
    def nearest(self) -> Way:
        """All the fronts as one way."""
        return Way(self, self.near, self.occupied)

    @lazy
    def distinct(self) -> list[Way]:
        edge = self.near & self.grid.around(self.grid.floor & ~self.near & ~self.occupied)
        most = _MOST_WAYS if len(self.foes) <= _CROWD else _MOST_WAYS_IN_A_CROWD
        fronts = list(islice(self.grid.pieces(edge), most + 1))
        if not 1 <= len(fronts) <= most:
            return [self.nearest]
        return [Way(self, front, edge ^ front | self.occupied) for front in fronts]

    def past(self, *goals: Tile) -> Costs:
        """Routes to the nearest of some tiles, which keep clear of the foes where that is quicker than fighting."""
        if goals not in self._past:
            delays = [*self.delays, (TURN, self.occupied), (_ENGAGED, self.near)]
            self._past[goals] = costs_of(self.grid, {0: self.grid.set_of(goals)}, delays)
        return self._past[goals]

    def first_stop(self, start: Tile, goals: tuple[Tile, ...]) -> tuple[int, int]:
        """The steps of the route `past` the foes, and the first of them that ends in a foe's reach, or NO_WALK."""
        if (known := self._first_stops.get((start, goals))) is None:
            path = self.past(*goals).path(start, NO_WALK)
            stop = next((step for step, tile in enumerate(path, 1) if self.grid.has(self.near, tile)), NO_WALK)
            known = self._first_stops[start, goals] = len(path), stop
        return known

    def open_to(self, at: Tile, arms: Arms) -> list[Offer]:
        """The ways by which a man so armed can reach a foe from that tile. Read it, never change it."""
        if (offers := self._offers.get((at, arms))) is None:
            cramped = self._coming is not None and _is_cramped(arms, self._coming)
            ways = self.distinct
            if len(ways) > _MOST_OFFERS:
                ways = sorted(ways, key=lambda way: distance(at, way.at))
            leading_there = ((way, costs) for way in ways if (costs := way.costs(cramped))[at] != NO_WALK)
            routes = list(islice(leading_there, _MOST_OFFERS))
            if not routes and self.nearest.costs()[at] != NO_WALK:
                routes = [(self.nearest, self.nearest.costs())]
            offers = self._offers[at, arms] = []
            for way, costs in routes:
                walk = way.walks[at] if len(routes) > 1 else 0
                # Where several friends fight abreast, one of their places comes free the sooner.
                sooner = (way.costs()[at] - walk) * (1 - 1 / min(way.width, _MOST_ABREAST)) if len(routes) > 1 else 0
                offers.append(Offer(way, costs, walk, costs[at] - sooner, way.odds(arms)))
        return offers


@lru_cache(maxsize=4)
def _known_ways(grid: Grid) -> Callable[[tuple[Foe, ...], TileSet, TileSet, DoorDelays], Ways]:
    return lru_cache(maxsize=cache_size(grid) // _SEARCHES_A_PLACING)(partial(Ways, grid))


def ways_of(
    board: Board, foes: tuple[Foe, ...], fighting: Iterable[Tile], posts: Iterable[Tile], doors: DoorDelays = ()
) -> Ways:
    """The same placings come up round after round and battle after battle, so their routes are kept."""
    grid = grid_of(board.through_doors)
    return _known_ways(grid)(foes, grid.set_of(fighting), grid.set_of(posts), doors)
