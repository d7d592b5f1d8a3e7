"""What the long-running commands share: a progress bar, Ctrl-C handling, and printing and writing reports."""

import json
import os
import signal
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from game.cli.app import notices, print_line, results
from game.cli.arguments import file_to_write
from game.errors import AtBayError, Faults, printable

if TYPE_CHECKING:
    from game.lab.report.results import BatchResult, Report
    from game.lab.report.tables import Table
    from game.lab.sweep import Cell

_PATIENCE = 1.0  # seconds of silence before a run that is usually quick shows its progress
_WIDEST_TABLE = 4_000
_REDRAW_SECONDS = 0.1


class Terminated(KeyboardInterrupt):
    """SIGTERM, which stops a run as Ctrl-C does."""


class WorkerDied(AtBayError):
    """A run cannot go on, since its worker processes are being ended."""


def exit_code(stop: BaseException) -> int:
    """A shell's code for the signal that stopped a run, or 2 for an error."""
    return 143 if isinstance(stop, Terminated) else 130 if isinstance(stop, KeyboardInterrupt) else 2


@dataclass(frozen=True)
class Outputs:
    """Where a report goes: the `--json`, `--csv` and `--html` flags."""

    as_json: bool
    csv: Path | None
    html: Path | None

    def checked(self, level: Path | None) -> "Outputs":
        """Resolve the paths before the run. Refuses any that is unwritable or would overwrite a level or report."""
        in_use = {os.path.realpath(level): "the level itself"} if level else {}
        files, faults = {}, Faults()
        for flag, typed in (("--csv", self.csv), ("--html", self.html)):
            with faults.noted():
                if typed is None:
                    continue
                path = files[flag] = file_to_write(flag, typed)
                if (user := in_use.setdefault(os.path.realpath(path), f"the file of {flag}")) != f"the file of {flag}":
                    raise AtBayError(f"{flag}: {path} is {user}")
                if path.suffix.lower() in (".toml", ".tmx", ".tmj"):
                    raise AtBayError(f"{flag}: {path} is the name of a level or a map; end the report's in .{flag[2:]}")
        faults.raise_any()
        return Outputs(self.as_json, files.get("--csv"), files.get("--html"))

    def emit(self, report: "Report", show: "Callable[[Report], None]", code: int = 0) -> None:
        """Print the report, then write each file that can be written. If the run was stopped, exit with `code`."""
        faults = Faults()
        try:
            if self.as_json:
                print(json.dumps(report.to_json()), flush=True)
            else:
                show(report)
        finally:  # write the files even if stdout is a closed pipe
            if self.csv:
                from game.lab.report.spreadsheet import csv_file, to_csv

                with faults.noted():
                    write_file(self.csv, csv_file(to_csv(report)))
            if self.html:
                from game.lab.report.page import to_html

                with faults.noted():
                    write_file(self.html, to_html(report))
        faults.raise_any()
        if not report.complete:
            raise typer.Exit(code)


def write_file(path: Path, content: str | bytes) -> None:
    from game.files.disk import write_atomic

    write_atomic(path, content)
    notices.print(f"Wrote {path}", soft_wrap=True)


def run_batches(cells: "Sequence[Cell]", battles: int, jobs: int | None) -> "tuple[tuple[BatchResult, ...], int]":
    """Fight the cells with a progress bar. Returns the results, even if it was stopped, and the exit code."""
    from game.lab.report.results import BatchResult
    from game.lab.runner import Runner

    runner, code = Runner([cell.batch for cell in cells], battles), 0
    try:
        with progress_bar("Fighting") as show:
            show(0, runner.total)
            runner.run(process_count(jobs), lambda fought: show(fought, runner.total))
    except (KeyboardInterrupt, WorkerDied) as stop:
        code = exit_code(stop)
        if isinstance(stop, WorkerDied):
            notices.print(str(stop), soft_wrap=True)
        notices.print(f"Stopped after {runner.fought:,} of {runner.total:,} battles.")
    return tuple(map(BatchResult, cells, runner.tallies)), code


def process_count(jobs: int | None) -> int:
    """The number of workers for `--jobs`, capped at four per core because more would only use memory."""
    from game.workers import cores

    return min(jobs or cores(), 4 * cores())


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """Yields a `show(done, total)` callback. The bar has no refresh thread, so workers can be forked safely."""
    from concurrent.futures import BrokenExecutor

    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    columns = label, BarColumn(), MofNCompleteColumn(), TimeRemainingColumn(elapsed_when_finished=True)
    with Progress(*columns, console=notices, transient=notices.is_terminal, auto_refresh=False) as bar:
        task, last_redraw = bar.add_task("", total=None), 0.0

        def show(done: int, total: int) -> None:
            nonlocal last_redraw
            bar.update(task, completed=done, total=total)
            if time.monotonic() - last_redraw > _REDRAW_SECONDS:
                bar.refresh()
                last_redraw = time.monotonic()

        try:
            yield show
        except BrokenExecutor:
            raise WorkerDied("a worker process was ended from outside; if memory ran out, use fewer --jobs") from None


@contextmanager
def late_progress_bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """A `progress_bar` that appears only if the work turns out to be slow."""
    started = time.monotonic()
    with ExitStack() as stack:
        bar: Callable[[int, int], None] | None = None

        def show(done: int, total: int) -> None:
            nonlocal bar
            if bar is None and time.monotonic() - started >= _PATIENCE:
                if not notices.is_terminal:  # where the bar is drawn only at its end
                    notices.print(f"{label}. This is a long one; Ctrl-C stops it.", soft_wrap=True)
                bar = stack.enter_context(progress_bar(label))
            if bar:
                bar(done, total)

        yield show


@contextmanager
def single_interrupt() -> Iterator[None]:
    """The first Ctrl-C or SIGTERM stops the run. Later ones are ignored, so that the partial report can finish."""

    def interrupt(number: int, _: object) -> None:
        for each in previous_handlers:
            signal.signal(each, signal.SIG_IGN)
        raise KeyboardInterrupt if number == signal.SIGINT else Terminated

    previous_handlers = {each: signal.getsignal(each) for each in (signal.SIGINT, signal.SIGTERM)}
    try:
        for each in previous_handlers:
            signal.signal(each, interrupt)
        yield
    finally:
        for each, handler in previous_handlers.items():
            signal.signal(each, handler)


def print_table(table: "Table") -> None:
    """Print at full width, so that no figure is truncated or wrapped in a narrow terminal."""
    from rich.segment import Segments
    from rich.table import Table
    from rich.text import Text

    grid = Table(box=None, pad_edge=False, header_style="dim")
    for place, heading in enumerate(table.header):
        grid.add_column(Text(printable(heading)), justify="left" if place < table.labels else "right")
    for row in table.rows:
        grid.add_row(*(Text(printable(cell)) for cell in row))
    print_line()
    if table.title:
        print_line(table.title, "bold")
    results.print(Segments(results.render(grid, results.options.update(width=_WIDEST_TABLE))), crop=False)
