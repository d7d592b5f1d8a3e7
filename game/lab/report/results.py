"""A report: what a sim or a sweep found, ready for the terminal, JSON, CSV or a page."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from game.design.bands import band_of, band_text
from game.lab.batch import Batch
from game.lab.doubts import DOUBTS
from game.lab.report.line_report import fighters_json, line_json, opening_json
from game.lab.stats import Tally, interval
from game.lab.sweep import Cell, Swap
from game.lab.variations import Axis
from game.lab.warnings import LabWarning, warnings_of
from game.rules.level import SIDES, Level, Side
from game.rules.winning import defending_side

FORMAT = 1
_MAX_PADDED_ROUNDS = 2_000  # a curve is extended past the longest battle to at most this round

Json = dict[str, Any]


class BatchResult(NamedTuple):
    cell: Cell
    tally: Tally

    @property
    def batch(self) -> Batch:
        return self.cell.batch

    @property
    def level(self) -> Level:
        return self.cell.batch.level

    @property
    def focus_side(self) -> Side:
        """The side whose chances the tables and curves follow: the defence, or red if there is none."""
        return defending_side(self.level) or "red"

    @property
    def warnings(self) -> list[LabWarning]:
        return warnings_of(self.level, self.tally)

    def band(self, side: Side) -> str:
        return band_text(band_of(self.level, side))

    def commander(self, side: Side) -> str:
        return self.batch.red if side == "red" else self.batch.blue

    def standing(self, side: Side) -> list[float]:
        """`Tally.standing`, extended to the round limit."""
        curve = self.tally.standing(side)
        return curve + curve[-1:] * (min(self.level.last_round, _MAX_PADDED_ROUNDS) - len(curve))


@dataclass(frozen=True)
class Report:
    """A sweep has axes. A sim has none, and one result, or two if it was repeated with a swap."""

    title: str
    source: str  # the level as `atbay play` would take it; empty for a template
    asked: int  # battles for each batch
    results: tuple[BatchResult, ...]
    axes: tuple[Axis, ...] = ()
    swap: Swap | None = None
    difficulty: tuple[BatchResult, ...] = ()  # the first batch again, with red led by each stand-in for a player

    @property
    def complete(self) -> bool:
        return all(result.tally.battles == self.asked for result in self.results)

    @property
    def battles(self) -> int:
        return sum(result.tally.battles for result in self.results)

    @property
    def seed(self) -> int:
        return self.results[0].batch.seed

    def rows(self) -> list[tuple[BatchResult, ...]]:
        """The results for each value of the first axis."""
        across = len(self.axes[1].values) if len(self.axes) > 1 else 1
        return [self.results[start : start + across] for start in range(0, len(self.results), across)]

    def combined_wins(self) -> tuple[int, int]:
        """After a swap, the wins of whoever began as red and of whoever began as blue."""
        first, second = (result.tally for result in self.results)
        return first.wins("red") + second.wins("blue"), first.wins("blue") + second.wins("red")

    def to_json(self) -> Json:
        head = {"format": FORMAT, "level": self.title, "seed": self.seed, "complete": self.complete}
        if self.axes:
            axes = [{"name": axis.name, "values": list(axis.values)} for axis in self.axes]
            cells = [{"values": result.cell.values, **result_json(result)} for result in self.results]
            return {**head, "battles": self.battles, "axes": axes, "cells": cells}
        data = head | result_json(self.results[0])
        if self.difficulty:
            data["difficulty"] = {
                each.batch.red: {
                    "battles": each.tally.battles,
                    "red_rate": each.tally.rate("red"),
                    "red_interval": each.tally.interval("red"),
                }
                for each in self.difficulty
            }
        if self.swap:
            wins = dict(zip(("first_red", "first_blue"), self.combined_wins(), strict=True))
            data["swapped"] = {"what": self.swap, **result_json(self.results[1])}
            data["both"] = {"battles": self.battles, "wins": wins} | {
                f"{who}_interval": interval(count, self.battles) for who, count in wins.items()
            }
        return data


def result_json(result: BatchResult) -> Json:
    tally, level = result.tally, result.level
    defence = defending_side(level)
    details = {"line": line_json, "fighters": fighters_json, "opening": opening_json} if result.batch.detailed else {}
    return {
        "battles": tally.battles,
        "edition": level.rules.edition,
        "wins": {side: tally.wins(side) for side in SIDES},
        "draws": tally.draws,
        "timeouts": tally.timeouts,
        "objective_wins": sum(tally.wins(side, "objective") for side in SIDES),
        "red_rate": tally.rate("red"),
        "red_interval": tally.interval("red"),
        "blue_rate": tally.rate("blue"),
        "blue_interval": tally.interval("blue"),
        "mean_rounds": tally.mean_rounds,
        "median_rounds": tally.rounds_by(0.5),
        "round_limit": level.last_round,
        "fighter_rounds": tally.fighter_rounds,
        "bands": {side: result.band(side) for side in SIDES},
        "commanders": {side: result.commander(side) for side in SIDES},
        "survivors": {side: tally.survivors(side) for side in SIDES},
        "survivors_in_wins": {side: tally.survivors(side, in_wins=True) for side in SIDES},
        "defence": defence,
        "defence_standing": result.standing(defence) if defence else None,
        "standing": {side: result.standing(side) for side in SIDES},
        "wounds": [
            {**blow._asdict(), "hits": hits, "damage": tally.damage[blow], "kills": tally.kills[blow]}
            for blow, hits in sorted(tally.hits.items())
        ],
        "typical_seeds": {"red": tally.typical("red"), "blue": tally.typical("blue"), "draw": tally.typical(None)},
        "doubts": {doubt: tally.doubts[doubt] for doubt in DOUBTS},
        "warnings": [
            {
                "kind": each.kind,
                "battles": each.battles,
                "seed": each.seed,
                "fighters": each.fighters,
                "text": each.text,
            }
            for each in result.warnings
        ],
        "heat": {
            what: {side: [[*tile, n] for tile, n in tally.heat(side, falls=falls).items()] for side in SIDES}
            for what, falls in (("fights", False), ("falls", True))
        },
        **{key: to_json(level, tally) for key, to_json in details.items()},
    }
