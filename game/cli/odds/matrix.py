"""`atbay odds --matrix`, as a table, CSV, JSON or a heat map."""

import csv
import io
import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Any

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from game.cli.app import notices, results
from game.cli.arguments import file_to_write
from game.cli.lab_runs import exit_code, process_count, progress_bar, single_interrupt, write_file
from game.errors import AtBayError, Faults
from game.lab.odds_request import Contender, OddsRequest
from game.lab.report.spreadsheet import csv_file, escape_cell
from game.odds.matrix import Matrix, solve_matrix
from game.odds.report import odds_data
from game.rules.ground import Ground
from game.text.chances import points

MOST_FIGHTERS = 100
_SUFFIXES = (".png", ".csv", ".json")
_LONGEST_NAME = 28
_CLEAR_LEAD = 0.1  # a chance this far from 50% is coloured


def show_matrix(
    request: OddsRequest,
    named: list[str],
    grounds: list[Ground],
    print_format: str | None,
    files: list[Path],
    jobs: int | None,
) -> None:
    """`print_format` is `csv`, `json`, or None for a table, which is left out when files are written."""
    faults, paths = Faults(), []
    for path in files:
        with faults.noted():
            if path.suffix.lower() not in _SUFFIXES:
                raise AtBayError(f"--out {path}: name a .png, .csv or .json file")
            paths.append(file_to_write("--out", path))
    if jobs is not None and jobs < 1:
        faults.append(f"--jobs: give a number from 1 up, not {jobs}")
    texts = named or request.default_weapons()
    with faults.noted():
        if len(texts) > MOST_FIGHTERS:
            raise AtBayError(f"a matrix takes {MOST_FIGHTERS} fighters at most, not {len(texts)}: name those you want")
        rows, columns = request.fighters(texts, texts)
    faults.raise_any()
    note = "; ".join(request.changed_options() + request.changes_text())
    output = _MatrixOutput(
        rows, _solve(request, rows, columns, grounds, process_count(jobs)), f"With {note}." if note else ""
    )
    try:
        if print_format:
            print(output.csv() if print_format == "csv" else output.json(), end="")
        elif not files:
            output.print_tables()
    finally:  # write the files even if stdout is a closed pipe
        for path in paths:
            with faults.noted():
                write_file(path, output.content(path.suffix.lower()))
    faults.raise_any()


def _solve(
    request: OddsRequest, rows: list[Contender], columns: list[Contender], grounds: list[Ground], jobs: int
) -> Matrix:
    try:
        with single_interrupt(), progress_bar("Solving duels") as show:
            kits, foes = [each.kit for each in rows], [each.kit for each in columns]
            return solve_matrix(request.rules, kits, foes, grounds, jobs, show)
    except KeyboardInterrupt as stop:
        notices.print("Stopped. Nothing was written.")
        raise SystemExit(exit_code(stop)) from None


@dataclass(frozen=True)
class _MatrixOutput:
    fighters: list[Contender]
    matrix: Matrix
    note: str

    def duels(self) -> Iterator[dict[str, Any]]:
        for ground, table in self.matrix.items():
            for fighter, row in zip(self.fighters, table, strict=True):
                for foe, odds in zip(self.fighters, row, strict=True):
                    yield {"ground": ground, "fighter": fighter.key, "foe": foe.key} | odds_data(odds)

    def content(self, suffix: str) -> str | bytes:
        return self.png() if suffix == ".png" else csv_file(self.csv()) if suffix == ".csv" else self.json()

    def json(self) -> str:
        return json.dumps(list(self.duels())) + "\n"

    def csv(self) -> str:
        duels, text = list(self.duels()), io.StringIO()
        writer = csv.DictWriter(text, list(duels[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows(duel | {name: escape_cell(duel[name]) for name in ("fighter", "foe")} for duel in duels)
        return text.getvalue()

    def png(self) -> bytes:
        from game.ui.parts.odds_heatmap import heat_map  # imported late: it loads pygame

        return heat_map(self.matrix, [each.name for each in self.fighters], self.note)

    def print_tables(self) -> None:
        results.print(f"How often the row beats the column with best play, in per cent. {self.note}".strip())
        width = min(max(cell_len(each.name) for each in self.fighters), _LONGEST_NAME)
        has_certain_win = any(odds.win == 1 for table in self.matrix.values() for row in table for odds in row)
        digits = 4 if has_certain_win or len(self.fighters) > 99 else 3
        numbers = "".join(f"{number + 1:>{digits}}" for number in range(len(self.fighters)))
        for ground, table in self.matrix.items():
            results.print(f"\n{ground.title()} ground", style="bold")
            results.print(f"{'':{width + 3}}{numbers} Mean", style="bold", soft_wrap=True)
            for number, (fighter, row) in enumerate(zip(self.fighters, table, strict=True), 1):
                line = Text(f"{number:>2} {set_cell_size(fighter.name, width)}")
                for odds in row:
                    lead = odds.chance - 0.5
                    line.append(
                        f"{points(odds.win):>{digits}}",
                        "" if abs(lead) < _CLEAR_LEAD else "cyan" if lead > 0 else "red",
                    )
                line.append(f"{points(fmean(odds.win for odds in row)):>5}", "bold")
                results.print(line, soft_wrap=True)
