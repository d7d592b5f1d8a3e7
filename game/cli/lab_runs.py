"""What `sim` and `sweep` share: a long run with a progress bar and Ctrl-C, and the report's way out."""

import json
import os
import signal
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from game.cli.app import notices, results
from game.cli.arguments import file_to_write
from game.errors import AtBayError, Faults, printable

if TYPE_CHECKING:
    from game.lab.report.results import BatchResult, Report
    from game.lab.report.tables import Table
    from game.lab.sweep import Cell

_INTERRUPTED = 130
_WIDEST_TABLE = 4_000
_REDRAW_SECONDS = 0.1


@dataclass(frozen=True)
class Outputs:
    as_json: bool
    csv: Path | None
    html: Path | None

    def checked(self, level: Path | None) -> "Outputs":
        """Find out before the run what could not be written after it, or would cost another file."""
        taken = {os.path.realpath(level): "the level itself"} if level else {}
        files, faults = {}, Faults()
        for flag, typed in (("--csv", self.csv), ("--html", self.html)):
            with faults.noted():
                if typed is None:
                    continue
                path = files[flag] = file_to_write(flag, typed)
                if (owner := taken.setdefault(os.path.realpath(path), f"the file of {flag}")) != f"the file of {flag}":
                    raise AtBayError(f"{flag}: {path} is {owner}")
                if path.suffix.lower() in (".toml", ".tmx", ".tmj"):
                    raise AtBayError(f"{flag}: {path} is the name of a level or a map; end the report's in .{flag[2:]}")
        faults.raise_any()
        return Outputs(self.as_json, files.get("--csv"), files.get("--html"))

    def deliver(self, report: "Report", show: "Callable[[Report], None]") -> None:
        """Print it, then write it. One file that fails does not cost the others."""
        faults = Faults()
        try:
            if self.as_json:
                print(json.dumps(report.to_json()), flush=True)
            else:
                show(report)
        finally:  # also when the reader of a pipe has left
            if self.csv:
                from game.lab.report.spreadsheet import to_csv

                with faults.noted():
                    write_out(self.csv, to_csv(report))
            if self.html:
                from game.lab.report.page import to_html

                with faults.noted():
                    write_out(self.html, to_html(report))
        faults.raise_any()
        if not report.complete:
            raise typer.Exit(_INTERRUPTED)


def write_out(path: Path, content: str | bytes) -> None:
    from game.files.disk import write_atomic

    write_atomic(path, content)
    notices.print(f"Wrote {path}", soft_wrap=True)


def fight(cells: "Sequence[Cell]", battles: int, jobs: int | None) -> "tuple[BatchResult, ...]":
    """After Ctrl-C, what was done by then."""
    from game.lab.report.results import BatchResult
    from game.lab.runner import Runner

    trial = Runner([cell.batch for cell in cells], battles)
    try:
        with long_run("Fighting") as show:
            show(0, trial.total)
            trial.run(processes(jobs), lambda fought: show(fought, trial.total))
    except KeyboardInterrupt:
        notices.print(f"Stopped after {trial.fought:,} of {trial.total:,} battles.")
    return tuple(map(BatchResult, cells, trial.tallies))


def processes(jobs: int | None) -> int:
    """For `--jobs`. More than a few to a core would only use up memory."""
    from game.workers import cores

    return min(jobs or cores(), 4 * cores())


@contextmanager
def long_run(doing: str) -> Iterator[Callable[[int, int], None]]:
    """Gives a function that shows what is done of a total. Its bar has no thread, so workers can be forked."""
    from concurrent.futures import BrokenExecutor

    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    columns = doing, BarColumn(), MofNCompleteColumn(), TimeRemainingColumn(elapsed_when_finished=True)
    with Progress(*columns, console=notices, transient=notices.is_terminal, auto_refresh=False) as bar:
        task, drawn = bar.add_task("", total=None), 0.0

        def show(done: int, total: int) -> None:
            nonlocal drawn
            bar.update(task, completed=done, total=total)
            if time.monotonic() - drawn > _REDRAW_SECONDS:
                bar.refresh()
                drawn = time.monotonic()

        try:
            yield show
        except BrokenExecutor:
            raise AtBayError("a worker process was ended from outside; if memory ran out, use fewer --jobs") from None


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
