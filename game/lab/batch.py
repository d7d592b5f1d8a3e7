"""A batch: one level, fought many times with different seeds by the same two opponents."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING
from zlib import crc32

from game.ai.commanders import CommanderName, commander, fight_out, uses_opening
from game.ai.planner.openings import Opening
from game.ai.veteran.rehearsal import opening_of, with_opening_of
from game.battle import Battle, Round
from game.design.placement import swap_bands
from game.lab.line import line_of
from game.lab.paired import Wins
from game.lab.stats import Tally
from game.rules.level import SIDES, Level, Side
from game.rules.winning import defending_side

if TYPE_CHECKING:
    from game.files.replays import Replay

MOST_BATTLES = 1_000_000


@dataclass(frozen=True)
class Batch:
    """Its battles are numbered from 1. It can be sent to a worker process."""

    level: Level
    red: CommanderName = "veteran"
    blue: CommanderName = "veteran"
    seed: int = 0
    record: Path | None = None  # a folder that gets a replay of each battle
    detailed: bool = False  # whether to fill `Tally.line` too, which takes a little longer
    opens_like: Level | None = None  # a like level, whose opening is borrowed to spare this one's rehearsal
    flows: bool = True  # whether a detailed batch counts each step too, which only the HTML page shows

    def battle_seed(self, number: int) -> int:
        """The seed with which `atbay play --seed` repeats that battle. Different batch seeds never share one."""
        return self.seed * MOST_BATTLES + number

    def rounds(self, seed: int) -> Iterator[Round]:
        red, blue = commander(self.red, "red" in self._rehearsing), commander(self.blue, "blue" in self._rehearsing)
        return fight_out(Battle(self._level_to_fight, seed), red, blue)

    @cached_property
    def _rehearsing(self) -> dict[Side, CommanderName]:
        pairs = zip(SIDES, (self.red, self.blue), (self.blue, self.red), strict=True)
        return {side: who for side, who, foe in pairs if uses_opening(who, foe)}

    @cached_property
    def _level_to_fight(self) -> Level:
        level = self.level
        if self.opens_like:
            for side, who in self._rehearsing.items():
                level = with_opening_of(level, self.opens_like, side, who)
        return level

    def fight(self, numbers: range) -> Tally:
        return self.fight_each(numbers)[0]

    def fight_each(self, numbers: range) -> tuple[Tally, Wins]:
        """The totals, and who won each battle."""
        tally, winners = Tally(), []
        line = line_of(self.level, defending_side(self.level)) if self.detailed else None
        for seed in map(self.battle_seed, numbers):
            rounds: Iterable[Round] = self._fight_and_record(self.record, seed) if self.record else self.rounds(seed)
            if self.detailed:
                rounds = tally.line.watch(self.level, line, rounds, self.flows)
            winners.append(tally.count(self.level, seed, rounds).winner)
        if self.detailed:
            tally.line.openings.update(dict.fromkeys(self.openings(), len(numbers)))
        return tally, Wins.of(numbers, winners)

    def openings(self) -> list[Opening]:
        """Those with which the commanders begin each battle. The first call in a process may take a second or two."""
        found = (opening_of(self._level_to_fight, side, who) for side, who in self._rehearsing.items())
        return [opening for opening in found if opening]

    def replay(self, seed: int) -> "Replay":
        """Fight the battle with that seed, such as one from `Tally.typical`, and return its replay."""
        from game.files.replays import Replay  # late: a worker that only fights need not load the file formats

        return Replay(self.level, seed, {"red": self.red, "blue": self.blue}, tuple(self.rounds(seed)))

    def _fight_and_record(self, folder: Path, seed: int) -> tuple[Round, ...]:
        from game.files import replays

        replay = self.replay(seed)
        replays.write(folder / f"{self._replay_prefix}-{seed}{replays.SUFFIX}", replay, durable=False)
        return replay.rounds

    @cached_property
    def _replay_prefix(self) -> str:
        """Includes a checksum of the level, so that a replay file is only overwritten by one of the same battle."""
        name = "-".join(re.findall(r"\w+", self.level.name.lower()))[:40] or "battle"
        return f"{name}-{crc32(ascii(self.level).encode()):08x}-{self.red}-{self.blue}"

    def with_sides_swapped(self) -> "Batch":
        """Each band, with its commander, in the other's place. A colour stays with its place."""
        return replace(self.with_commanders_swapped(), level=swap_bands(self.level))

    def with_commanders_swapped(self) -> "Batch":
        """The same level, each band led by the other's commander."""
        return replace(self, red=self.blue, blue=self.red)
