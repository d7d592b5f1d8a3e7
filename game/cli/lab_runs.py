"""What `sim` and `sweep` share: a long run with a progress bar and Ctrl-C, and the report's way out."""

import json
import os
import signal
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from game.cli.app import notices, results
from game.errors import AtBayError, printable

if TYPE_CHECKING:
    from game.lab.report import Finding, Report
    from game.lab.sweep import Cell
    from game.lab.tables import Table

_INTERRUPTED = 130
_WIDEST_TABLE = 4_000


@dataclass(frozen=True)
class Outputs:
    as_json: bool
    csv: Path | None
    html: Path | None

    def check(self, level: Path | None) -> None:
        """Find out before the run what could not be written after it."""
        taken = {os.path.realpath(level): "the level itself"} if level else {}
        for flag, path in (("--csv", self.csv), ("--html", self.html)):
            if path is None:
                continue
            if path.name.startswith("-") and path.name == str(path):
                raise AtBayError(f"{flag} takes the name of a file to write, not '{path}'")
            if (owner := taken.setdefault(os.path.realpath(path), f"the file of {flag}")) != f"the file of {flag}":
                raise AtBayError(f"{flag}: {path} is {owner}")
            if os.path.isdir(path):
                raise AtBayError(f"{flag}: {path} is a folder; name a file")
            if os.path.exists(path) and not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK)):
                raise AtBayError(f"{flag}: {path} is read-only")
            if os.path.isfile(path) or not os.path.exists(path):
                check_folder(flag, Path(os.path.realpath(path)).parent, path.name)

    def deliver(self, report: "Report", show: "Callable[[Report], None]") -> None:
        """Print it, then write it. One file that fails does not cost the others."""
        from game.files.storage import write_atomic
        from game.lab.page import to_html
        from game.lab.spreadsheet import to_csv

        faults = []
        try:
            if self.as_json:
                print(json.dumps(report.to_json()))
            else:
                show(report)
        finally:  # also when the reader of a pipe has left
            for path, render in ((self.csv, to_csv), (self.html, to_html)):
                try:
                    if path:
                        write_atomic(path, render(report))
                        notices.print(f"Wrote {path}", soft_wrap=True)
                except AtBayError as error:
                    faults.append(str(error))
        if faults:
            raise AtBayError("\n".join(faults))
        if not report.complete:
            raise typer.Exit(_INTERRUPTED)


def check_folder(flag: str, folder: Path, name: str = "any") -> None:
    """Make the folder if need be, and try that a file of that name can be made in it."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            Path(scratch, name).touch()
    except (FileExistsError, NotADirectoryError):
        raise AtBayError(f"{flag}: cannot write in {folder}: a part of that path is a file, not a folder") from None
    except OSError as error:
        raise AtBayError(f"{flag}: cannot write in {folder}: {(error.strerror or 'refused').lower()}") from None


def fight(cells: "Sequence[Cell]", battles: int, jobs: int | None) -> "tuple[Finding, ...]":
    """After Ctrl-C, what was done by then."""
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    from game.lab.report import Finding
    from game.lab.trial import Trial
    from game.workers import cores

    trial = Trial([cell.batch for cell in cells], battles)
    columns = "Fighting", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn(elapsed_when_finished=True)
    try:
        with Progress(*columns, console=notices, transient=notices.is_terminal, refresh_per_second=5) as bar:
            task = bar.add_task("", total=trial.total)
            trial.run(min(jobs or cores(), 4 * cores()), lambda fought: bar.update(task, completed=fought))
    except KeyboardInterrupt:
        notices.print(f"Stopped after {trial.fought:,} of {trial.total:,} battles.")
    return tuple(map(Finding, cells, trial.tallies))


@contextmanager
def one_interrupt() -> Iterator[None]:
    """A second Ctrl-C must not break off the ending of the workers, or the report of what was done."""

    def interrupt(*_: object) -> None:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        raise KeyboardInterrupt

    before = signal.signal(signal.SIGINT, interrupt)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


def say(text: str = "", style: str | None = None) -> None:
    """One line, which may hold a level's own text. It is wrapped for a terminal, and left whole for a pipe."""

    results.print(printable(text), style=style, soft_wrap=not results.is_terminal)


def show_table(table: "Table") -> None:
    """No figure is ever cut or folded, however narrow the terminal."""
    from rich.segment import Segments
    from rich.table import Table
    from rich.text import Text

    grid = Table(box=None, pad_edge=False, header_style="dim")
    for place, heading in enumerate(table.header):
        grid.add_column(Text(printable(heading)), justify="left" if place < table.labels else "right")
    for row in table.rows:
        grid.add_row(*(Text(printable(cell)) for cell in row))
    say()
    if table.title:
        say(table.title, "bold")
    results.print(Segments(results.render(grid, results.options.update(width=_WIDEST_TABLE))), crop=False)
