"""The editor's sweep: its settings, its running battles and its report."""

import json
from dataclasses import replace
from pathlib import Path

from game.ai.commanders import CommanderName
from game.design.templates import Design, template_named
from game.editor.live_simulation import worker_limit
from game.errors import AtBayError
from game.files import storage
from game.lab.report.results import BatchResult, Report
from game.lab.runner import Runner
from game.lab.sweep import Cell, sweep_cells
from game.lab.variations import DOOR_STRENGTH, Axis, Subject, parse_axis, variables
from game.rules.level import OTHER, Level, Side
from game.rules.winning import defending_side
from game.workers import Workers

MOST_ROWS, MOST_COLUMNS = 24, 6
MASTER_BATTLES, BATTLES, MOST_BATTLES = 30, 200, 1_000  # in each cell


class SweepSetup:
    def __init__(self, subject: Subject, commanders: dict[Side, CommanderName]) -> None:
        """It opens on two of: an arrival's round, the bars' strength, the width or the attackers' number, a weapon."""
        self.subject, self.commanders = subject, commanders
        self.variables = {variable.name: variable for variable in variables(subject)}
        level = subject.level() if isinstance(subject, Design) else subject
        self.side = defending_side(level) or "red"  # whose wins the table gives
        self.values = {name: variable.example for name, variable in self.variables.items()}
        for side in OTHER:
            own = [fighter.kit.weapon for fighter in level.fighters if fighter.side == side]
            self.values[f"{side}.count"] = f"{max(1, len(own) - 2)}..{len(own) + 1}"
            if own[0] not in self.values[f"{side}.weapon"].split(","):
                self.values[f"{side}.weapon"] += f",{own[0]}"
        first = "width" if "width" in self.variables else f"{OTHER[self.side]}.count"
        scene = ("arrival.round", DOOR_STRENGTH) if level.doors else ("arrival.round",)
        own_first = [name for name in scene if name in self.variables]
        self.names = list[str | None]((*own_first, first, f"{self.side}.weapon")[:2])
        self.battles = MASTER_BATTLES if "master" in commanders.values() else BATTLES
        self.axes: tuple[Axis, ...] = ()
        self.cells: list[Cell] = []
        self.runner: Runner | None = None
        self.error = ""
        self.start()

    def start(self) -> None:
        """Run the sweep with the current settings. If they are invalid, set `error` and keep the last table."""
        try:
            axes = tuple(parse_axis(self.subject, f"{name}={self.values[name]}") for name in self.names if name)
            for axis, most, what in zip(axes, (MOST_ROWS, MOST_COLUMNS), ("rows", "columns"), strict=False):
                if len(axis.values) > most:
                    raise AtBayError(f"the table has room for {most} {what}; `atbay sweep` takes more")
            cells = sweep_cells(self.subject, axes, self.commanders["red"], self.commanders["blue"])
        except AtBayError as error:
            self.error = str(error)
            return
        self.error = ""
        if self.runner is None or axes != self.axes or self.battles != self.runner.battles:
            self.stop()
            self.axes, self.cells, self.runner = axes, cells, Runner([cell.batch for cell in cells], self.battles)

    def poll(self, workers: Workers) -> None:
        if self.runner:
            try:
                self.runner.poll(workers, "editor sweep", worker_limit(workers, self.runner.batches))
            except AtBayError as error:
                self.stop()
                self.runner, self.error = None, str(error)

    def stop(self) -> None:
        if self.runner:
            self.runner.drop()

    def report(self, title: str) -> Report | None:
        if self.runner is None:
            return None
        results = tuple(map(BatchResult, self.cells, self.runner.tallies))
        return Report(title, "", self.runner.battles, results, self.axes)

    def variant(self, cell: Cell, of: Level) -> tuple[Level, Design | None]:
        """The cell's level with the name and briefing of `of`, and its design if it has one."""
        level, design = replace(cell.batch.level, name=of.name, briefing=of.briefing), self.subject
        if not isinstance(design, Design):
            return level, None
        known = {parameter.name for parameter in template_named(design.template).parameters}
        parameters = {name: int(value) for name, value in cell.values.items() if name in known}
        return level, replace(design, values={**design.values, **parameters})


def save_report(report: Report, path: Path) -> None:
    """As CSV or JSON if the suffix says so, and otherwise as HTML."""
    from game.lab.report.page import to_html  # imported late: the editor opens without them
    from game.lab.report.spreadsheet import csv_file, to_csv

    content: str | bytes
    match path.suffix.lower():
        case ".csv":
            content = csv_file(to_csv(report))
        case ".json":
            content = json.dumps(report.to_json()) + "\n"
        case _:
            content = to_html(report)
    storage.write_atomic(path, content)
