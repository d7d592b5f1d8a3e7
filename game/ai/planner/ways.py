"""The distinct ways to a side's foes.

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
from game.ai.planner.threats import SEARCHES_A_PLACING, TURN, Threats
from game.rules.arms import Arms, with_sidearm
from game.rules.board import Board
from game.rules.ground import GROUNDS, LONGEST_RANGE, Ground
from game.rules.terrain import Tile, distance
from game.rules.walks import NO_WALK

# All costs are in steps.
_CRAMPED = 3  # a Tight tile, to a long weapon that may be caught on it
_LEAD = 3.0  # for each point of damage a round by which the holders of a way would beat him
_OUTNUMBERED = 8.0  # for each further holder that one man would have to face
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


class Ways(Threats):
    """All routes to the foes, for one placing of them and of the friends who stand still. Get one from `ways_of`."""

    def __init__(self, grid: Grid, foes: tuple[Foe, ...], fighting: TileSet, posts: TileSet, doors: DoorDelays) -> None:
        super().__init__(grid, [foe[:2] for foe in foes], fighting, posts, doors)
        self.foes = foes
        self.beside: dict[int, TileSet] = {}
        for foe, reach in zip(foes, self.reaches, strict=True):
            self.beside[foe.extra] = self.beside.get(foe.extra, 0) | reach.beside
        self._coming = next((foe.arms for foe in foes if not foe.stands), None)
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
    return lru_cache(maxsize=cache_size(grid) // SEARCHES_A_PLACING)(partial(Ways, grid))


def ways_of(
    board: Board, foes: tuple[Foe, ...], fighting: Iterable[Tile], posts: Iterable[Tile], doors: DoorDelays = ()
) -> Ways:
    """The same placings come up round after round and battle after battle, so their routes are kept."""
    grid = grid_of(board.through_doors)
    return _known_ways(grid)(foes, grid.set_of(fighting), grid.set_of(posts), doors)
