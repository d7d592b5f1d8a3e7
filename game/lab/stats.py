"""Statistics of a batch of battles. A tally holds only integers, so tallies add up the same in any order."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from functools import lru_cache
from itertools import accumulate
from math import sqrt
from operator import attrgetter
from statistics import NormalDist
from typing import NamedTuple, TypeVar, assert_never

from game.battle import Round
from game.lab.doubts import BattleWatch, Doubt
from game.lab.line import LineTally
from game.rules import events
from game.rules.level import OTHER, SIDES, Level, Side
from game.rules.state import FighterState
from game.rules.terrain import Tile

Z95 = NormalDist().inv_cdf(0.975)
_Key = TypeVar("_Key")
_SIDE = attrgetter("side")
_COMMONEST = {events.Tested, events.Stepped, events.SetUp, events.Engaged, events.Shaken}  # none of them is counted


class Ending(NamedTuple):
    winner: Side | None
    cause: str
    rounds: int


class Blow(NamedTuple):
    """Whose weapon wounded, and at what distance."""

    side: Side
    weapon: str
    distance: int


_blow = lru_cache(maxsize=1024)(Blow)  # quicker to look up than to build


def interval(count: int, total: int) -> tuple[float, float]:
    """The 95% Wilson score interval for a rate. Unlike the normal approximation, it is valid near 0% and 100%."""
    if not total:
        return 0.0, 1.0
    z_squared = Z95**2
    middle = (count + z_squared / 2) / (total + z_squared)
    spread = Z95 * sqrt(count * (total - count) / total + z_squared / 4) / (total + z_squared)
    return (middle - spread if count else 0.0), (middle + spread if count < total else 1.0)


@dataclass(slots=True)
class Tally:
    """Counters over many battles. Its size depends on the level, not on the number of battles."""

    endings: Counter[Ending] = field(default_factory=Counter)
    living: Counter[Side] = field(default_factory=Counter)  # at the start of each round, summed
    survivor_counts: Counter[tuple[Side, Side | None]] = field(
        default_factory=Counter
    )  # survivors, by side and by winner
    hits: Counter[Blow] = field(default_factory=Counter)
    damage: Counter[Blow] = field(default_factory=Counter)
    kills: Counter[Blow] = field(default_factory=Counter)  # excludes falls into pits
    fought: Counter[tuple[Side, Tile]] = field(default_factory=Counter)  # rounds begun engaged on that tile
    fell: Counter[tuple[Side, Tile]] = field(default_factory=Counter)
    examples: dict[Ending, int] = field(default_factory=dict)  # the lowest seed with each ending
    doubts: Counter[Doubt] = field(default_factory=Counter)  # the battles that raise each
    doubted: Counter[tuple[Doubt, str]] = field(default_factory=Counter)  # the same, by the fighter concerned
    doubt_seeds: dict[tuple[Doubt, str], int] = field(default_factory=dict)  # the lowest, by fighter; "" is for any
    line: LineTally = field(default_factory=LineTally)  # empty unless the batch is `detailed`

    def __add__(self, other: "Tally") -> "Tally":
        total = Tally()
        for part in (self, other):
            for counter in fields(Tally):
                if counter.name not in ("examples", "doubt_seeds"):
                    getattr(total, counter.name).update(getattr(part, counter.name))
            for ending, seed in part.examples.items():
                _keep_lowest(total.examples, ending, seed)
            for doubt, seed in part.doubt_seeds.items():
                _keep_lowest(total.doubt_seeds, doubt, seed)
        return total

    def count(self, level: Level, seed: int, rounds: Iterable[Round]) -> Ending:
        """Add one whole battle, and say how it ended."""
        watch = BattleWatch()
        living: list[FighterState] = []  # counted all at once, which is much quicker
        fought, happened = [], []
        for round_ in rounds:
            fighters, engaged = round_.before.fighters, round_.before.engaged()
            watch.read(round_, engaged)
            living += fighters
            for fighter in fighters if engaged else ():
                if fighter.id in engaged:
                    fought.append((fighter.side, fighter.at))
            for event in round_.events if engaged else ():
                if type(event) not in _COMMONEST:
                    happened.append(event)
        self._count_blows(level, happened)
        sides = list(map(_SIDE, living))
        self.living.update({side: sides.count(side) for side in SIDES})
        self.fought.update(fought)
        end = round_.after
        assert end.result is not None
        ending = Ending(end.result.winner, end.result.cause, end.result.rounds)
        self.endings[ending] += 1
        self.survivor_counts.update((fighter.side, ending.winner) for fighter in end.fighters + end.escaped)
        _keep_lowest(self.examples, ending, seed)
        for doubt, ids in watch.doubts(level, end).items():
            self.doubts[doubt] += 1
            self.doubted.update((doubt, id_) for id_ in ids)
            for id_ in ("", *ids):
                _keep_lowest(self.doubt_seeds, (doubt, id_), seed)
        return ending

    def _count_blows(self, level: Level, happened: Iterable[events.Event]) -> None:
        wounds = {}
        for event in happened:
            match event:
                case events.Wounded():
                    blow = _blow(level.roster[event.by].side, event.weapon, event.distance)
                    wounds[event.fighter, event.by] = blow
                    self.hits[blow] += event.hits
                    self.damage[blow] += event.total
                case events.Fell():
                    self.fell[level.roster[event.fighter].side, event.at] += 1
                    if not event.pit:
                        self.kills[wounds[event.fighter, event.by]] += 1
                case events.Tested() | events.Stepped() | events.SetUp() | events.Engaged():
                    pass
                case events.Shaken() | events.GotInside() | events.Foiled():
                    pass
                case events.Rearmed() | events.Parted() | events.Escaped():
                    pass
                case events.Result():
                    pass  # counted from the final state
                case (
                    events.DoorMoved()
                    | events.DoorStruck()
                    | events.DoorFoiled()
                    | events.Arrived()
                    | events.Announced()
                ):
                    pass
                case _:
                    assert_never(event)

    @property
    def battles(self) -> int:
        return self.endings.total()

    @property
    def fighter_rounds(self) -> int:
        return self.living.total()

    @property
    def draws(self) -> int:
        return self.wins(None)

    @property
    def timeouts(self) -> int:
        """Battles ended by the round limit. Each is also a win or a draw."""
        return sum(count for ending, count in self.endings.items() if ending.cause == "round-limit")

    @property
    def mean_rounds(self) -> float:
        return sum(ending.rounds * count for ending, count in self.endings.items()) / max(1, self.battles)

    def wins(self, side: Side | None, cause: str | None = None) -> int:
        return sum(n for ending, n in self.endings.items() if ending.winner == side and cause in (None, ending.cause))

    def rate(self, side: Side | None) -> float:
        """The side's wins (or with None, the draws) as a share of all battles."""
        return self.wins(side) / max(1, self.battles)

    def interval(self, side: Side | None) -> tuple[float, float]:
        return interval(self.wins(side), self.battles)

    def survivors(self, side: Side, *, in_wins: bool = False) -> float:
        """The mean number alive at the end, including those who escaped."""
        if in_wins:
            return self.survivor_counts[side, side] / max(1, self.wins(side))
        return sum(count for (own, _), count in self.survivor_counts.items() if own == side) / max(1, self.battles)

    def rounds_by(self, share: float) -> int:
        """The round by which that share of the battles was over. 0.5 gives the median."""
        return _quantile(self.endings, share).rounds if self.endings else 0

    def standing(self, side: Side) -> list[float]:
        """The chance that the side is still unbeaten as round 1, 2, 3... ends, as far as the longest battle."""
        lost = [0] * self.rounds_by(1)
        for ending, count in self.endings.items():
            if ending.winner == OTHER[side] or (ending.winner is None and ending.cause != "round-limit"):
                lost[ending.rounds - 1] += count
        battles = self.battles
        return [(battles - fallen) / battles for fallen in accumulate(lost)]

    def holds_until(self, side: Side, chance: float = 0.5) -> int | None:
        """The last round after which the side is unbeaten with at least that chance. None if it always is."""
        return next((round_ for round_, stands in enumerate(self.standing(side)) if stands < chance), None)

    def heat(self, side: Side, *, falls: bool = False) -> dict[Tile, int]:
        """How often the side fought on each tile, or fell there."""
        counts = self.fell if falls else self.fought
        return {tile: count for (own, tile), count in sorted(counts.items()) if own == side}

    def typical(self, winner: Side | None) -> int | None:
        """The seed of a win for that side (with None, a draw) that has the commonest cause and the median length."""
        if not self.wins(winner):
            return None
        cause = max(sorted({ending.cause for ending in self.endings}), key=lambda cause: self.wins(winner, cause))
        matching = Counter(
            {ending: n for ending, n in self.endings.items() if (ending.winner, ending.cause) == (winner, cause)}
        )
        return self.examples[_quantile(matching, 0.5)]


def _keep_lowest(seeds: dict[_Key, int], key: _Key, seed: int) -> None:
    seeds[key] = min(seed, seeds.get(key, seed))


def _quantile(endings: Counter[Ending], share: float) -> Ending:
    ordered = sorted(endings, key=lambda ending: ending.rounds)
    enough = share * endings.total()
    return next(
        ending
        for ending, so_far in zip(ordered, accumulate(map(endings.__getitem__, ordered)), strict=True)
        if so_far >= enough
    )
