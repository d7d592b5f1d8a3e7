"""A sweep: one batch for each value of one variable, or each pair of values of two, all with the same seeds."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product
from math import prod
from typing import Literal, cast

from game.ai.commanders import CommanderName
from game.design.bands import Band, band_of
from game.design.placement import first_fighters, place_bands
from game.design.templates import Design
from game.errors import AtBayError
from game.lab.batch import Batch
from game.lab.variations import Axis, Subject, Value, value_text, variables, vary_band, vary_doors_and_arrivals
from game.rules.faults import level_faults
from game.rules.level import SIDES, Level, Side, Stance, Temper

MOST_CELLS = 1024

Swap = Literal["sides", "commanders"]


@dataclass(frozen=True, slots=True)
class Cell:
    values: dict[str, Value]  # by axis
    batch: Batch

    @property
    def label(self) -> str:
        return _label(self.values)


def sim_cells(batch: Batch, swap: Swap | None) -> list[Cell]:
    """The batch alone, or followed by its swapped counterpart."""
    if swap is None:
        return [Cell({}, batch)]
    swapped = batch.with_sides_swapped() if swap == "sides" else batch.with_commanders_swapped()
    return [Cell({"swapped": "nothing"}, batch), Cell({"swapped": swap}, swapped)]


def sweep_cells(
    subject: Subject,
    axes: Sequence[Axis],
    red: CommanderName = "veteran",
    blue: CommanderName = "veteran",
    seed: int = 0,
) -> list[Cell]:
    """The cells row by row: the last axis changes fastest. Raises the faults of all invalid cells together."""
    names = [axis.name for axis in axes]
    if len(set(names)) != len(names) or not 1 <= len(names) <= 2:
        raise AtBayError(f"a sweep varies one thing or two different things, not {', '.join(names) or 'none'}")
    if (count := prod(len(axis.values) for axis in axes)) > MOST_CELLS:
        raise AtBayError(f"a sweep has at most {MOST_CELLS} cells, not {count}")
    order = [variable.name for variable in variables(subject)]
    cells = []
    faults: dict[str, str] = {}
    for combination in product(*(axis.values for axis in axes)):
        values = dict(zip(names, combination, strict=True))
        try:
            level = _varied_level(subject, {name: values[name] for name in order if name in values})
        except AtBayError as error:
            faults.setdefault(str(error), f"with {_label(values)}: {error}")
            continue
        commanders = cast(CommanderName, values.get("red.ai", red)), cast(CommanderName, values.get("blue.ai", blue))
        cells.append(Cell(values, Batch(level, *commanders, seed)))
    if faults:
        raise AtBayError("\n".join(faults.values()))
    return cells


def _label(values: dict[str, Value]) -> str:
    return ", ".join(f"{name} {value_text(value)}" for name, value in values.items())


def _with_prefix(prefix: str, values: dict[str, Value]) -> dict[str, Value]:
    """The values whose names are `prefix.key`, by key. The empty prefix gives those with no dot."""
    parts = ((name.rpartition("."), value) for name, value in values.items())
    return {key: value for (before, _, key), value in parts if before == prefix}


def _varied_band(subject: Subject, side: Side, changes: dict[str, Value]) -> Band:
    if isinstance(subject, Design):
        band = subject.red if side == "red" else subject.blue
    elif "count" in changes:
        band = tuple(fighter.kit for fighter in first_fighters(subject, side, int(changes["count"])))
    else:
        band = band_of(subject, side)
    for what, value in changes.items():
        band = vary_band(subject.rules, band, what, value)
    return band


def _varied_level(subject: Subject, values: dict[str, Value]) -> Level:
    red, blue = (_varied_band(subject, side, _with_prefix(side, values)) for side in SIDES)
    plain = {name: int(value) for name, value in _with_prefix("", values).items()}
    limit = plain.pop("round_limit", subject.round_limit)
    if isinstance(subject, Design):
        level = replace(subject, red=red, blue=blue, values={**subject.values, **plain}).level()
    else:
        level = vary_doors_and_arrivals(subject, place_bands(subject, red, blue), values)
    rules = _with_prefix("rules", values)
    level = level.in_edition(int(rules.pop("edition"))) if "edition" in rules else level
    options = replace(level.rules.options, **rules)  # type: ignore[arg-type]
    fighters = tuple(
        replace(
            fighter,
            stance=cast(Stance, values.get(f"{fighter.side}.stance", fighter.stance)),
            temper=cast(Temper | None, values.get(f"{fighter.side}.temper", fighter.temper)),
        )
        for fighter in level.fighters
    )
    level = replace(level, fighters=fighters, round_limit=limit, rules=replace(level.rules, options=options))
    if faults := level_faults(level):
        raise AtBayError("\n".join(map(str, faults)))
    return level
