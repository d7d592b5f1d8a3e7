"""Did the line hold? When it was first breached, which way the attackers came, and what each fighter did."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, fields
from functools import lru_cache
from typing import Literal, NamedTuple

from game.ai.planner.openings import Opening
from game.battle import Round
from game.rules import events
from game.rules.level import OTHER, Level, Side
from game.rules.terrain import Tile, distance
from game.rules.walks import NO_WALK

Deed = Literal["dealt", "taken", "felled", "fell", "fell_in"]  # `fell_in` sums the rounds in which he fell


class Line(NamedTuple):
    """The posts of the defenders who hold. Posts that touch make one front."""

    attacker: Side
    fronts: tuple[tuple[Tile, ...], ...]
    behind: frozenset[Tile]  # the posts, and the floor that an attacker can reach only through one


@lru_cache(maxsize=8)
def line_of(level: Level, defence: Side | None) -> Line | None:
    """None if no defender holds a post."""
    posts = [man.post for man in level.fighters if man.side == defence and man.stance == "hold"]
    if not defence or not posts:
        return None
    attackers = [man for man in level.fighters if man.side != defence]
    starts = [man.at for man in [man for man in attackers if man.group not in level.late_groups] or attackers]
    board = level.open_board
    freely, barred = board.walks_to(*starts), board.walks_round(starts, posts)
    behind = {tile for tile in board.floor() if barred[tile] == NO_WALK != freely[tile]}
    fronts: list[list[Tile]] = []
    for post in dict.fromkeys(posts):
        touching = [front for front in fronts if any(distance(post, other) == 1 for other in front)]
        fronts = [front for front in fronts if front not in touching]
        fronts.append([post, *(tile for front in touching for tile in front)])
    return Line(OTHER[defence], tuple(sorted(tuple(sorted(front)) for front in fronts)), frozenset(behind.union(posts)))


@dataclass(slots=True)
class LineTally:
    """Counters over many battles, whose size depends only on the level."""

    breaches: Counter[tuple[int, Tile]] = field(default_factory=Counter)  # each battle's first: its round and tile
    routes: Counter[int] = field(default_factory=Counter)  # attackers, by the front nearest to their first fight
    steps: Counter[tuple[Side, Tile, Tile]] = field(default_factory=Counter)
    deeds: Counter[tuple[str, Deed]] = field(default_factory=Counter)
    openings: Counter[Opening] = field(default_factory=Counter)  # the battles that began with each

    def update(self, other: "LineTally") -> None:
        for counter in fields(self):
            getattr(self, counter.name).update(getattr(other, counter.name))

    def watch(self, level: Level, line: Line | None, rounds: Iterable[Round], flows: bool) -> Iterator[Round]:
        """Count one battle, passing its rounds on. Its steps are counted only for `flows`."""
        roster, holds = level.roster, line
        to_come = {id_ for id_, man in roster.items() if line and man.side == line.attacker}
        steps = []  # counted all at once, which is much quicker
        for round_ in rounds:
            for event in round_.events:
                if type(event) is events.Stepped:
                    if flows:
                        steps.append((roster[event.fighter].side, event.start, event.end))
                    if holds and event.end in holds.behind and roster[event.fighter].side == holds.attacker:
                        holds = None
                        self.breaches[round_.before.round, event.end] += 1
                elif type(event) is events.Wounded:
                    self.deeds[event.by, "dealt"] += (total := event.total)
                    self.deeds[event.fighter, "taken"] += total
                elif type(event) is events.Fell:
                    self.deeds[event.by, "felled"] += 1
                    self.deeds[event.fighter, "fell"] += 1
                    self.deeds[event.fighter, "fell_in"] += round_.before.round
            if line and to_come and round_.before.engagements:
                fighting = to_come & round_.before.engaged()
                to_come -= fighting
                for man in round_.before.fighters if fighting else ():
                    if man.id in fighting:
                        self.routes[nearest_front(level, line, man.at)] += 1
            yield round_
        self.steps.update(steps)

    def flows(self, side: Side) -> dict[tuple[Tile, Tile], int]:
        """Steps from tile to tile, less those taken back again."""
        net = {(a, b): n - self.steps[side, b, a] for (own, a, b), n in sorted(self.steps.items()) if own == side}
        return {step: count for step, count in net.items() if count > 0}


def nearest_front(level: Level, line: Line, tile: Tile) -> int:
    return min(range(len(line.fronts)), key=lambda index: level.open_board.walks_to(*line.fronts[index])[tile])
