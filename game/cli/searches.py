"""What `compare`, `advise` and `tune` share: their flags, running the search, and showing its answer."""

import json
import os
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game.cli.app import notices, print_line
from game.cli.arguments import one_of
from game.cli.lab_flags import read_commander
from game.cli.lab_runs import Outputs, WorkerDied, exit_code, print_table, process_count, progress_bar, write_file
from game.errors import AtBayError, Faults

if TYPE_CHECKING:
    from game.files.levels import Draft
    from game.lab.batch import Batch
    from game.lab.changes import Kind
    from game.lab.report.answers import Answer
    from game.lab.search import Search
    from game.rules.level import Level, Side

LevelName = Annotated[str, typer.Argument(metavar="LEVEL", help="A path, or a shipped level's name.")]
Cluster = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Fight on that Dask scheduler's workers. The result is the same.")
]
AnswerPage = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Also write a report with maps.", rich_help_panel="Output")
]
Allow = Annotated[
    list[str] | None,
    typer.Option(
        metavar="KINDS", help="What may change: tile,door,weapon,post,stance unless told. Also count and limit."
    ),
]
Fighters = Annotated[str | None, typer.Option(metavar="SIDE", help="Whose fighters may change: red, blue or both.")]
RaceBattles = Annotated[
    int, typer.Option(min=1, max=4_000, metavar="N", help="How many a change fights if it lasts the whole race.")
]
Candidates = Annotated[int, typer.Option(min=1, max=5_000, metavar="N", help="How many changes enter a race.")]


@dataclass(frozen=True)
class Source:
    """A level that can be fought, and the file that it came from."""

    path: Path
    draft: "Draft"
    title: str
    batch: "Batch"

    def write(self, path: Path, level: "Level") -> None:
        """Write a changed level with this one's comments and layout."""
        from game.files import levels

        levels.save(path, level, self.draft)
        notices.print(f"Wrote {path}", soft_wrap=True)


def read_sources(
    names: list[str], red: str, blue: str, seed: int, html: Path | None
) -> tuple[list[Source], Path | None]:
    """The levels, and the page's checked path. Raises the faults of all of them and of the flags together."""
    from game.files import levels
    from game.lab.batch import Batch

    faults, found = Faults(), []
    for name in names:
        with faults.noted():
            path = levels.find(name)
            draft = levels.draft(path)
            draft.warn()
            found.append((path, draft, draft.faultless()))
    with faults.noted():
        red_ai = read_commander("--red", red)
    with faults.noted():
        blue_ai = read_commander("--blue", blue)
    with faults.noted():
        for path, _, _ in found:
            html = Outputs(False, None, html).checked(path).html
    faults.raise_any()
    return [
        Source(path, draft, levels.title(level, path), Batch(level, red_ai, blue_ai, seed))
        for path, draft, level in found
    ], html


def read_kinds(texts: list[str] | None) -> "list[Kind]":
    from game.lab.changes import KINDS

    words = [word for text in texts or () for word in text.replace(",", " ").split()]
    if texts and not words:
        raise AtBayError(f"--allow takes one or more of {', '.join(KINDS)}")
    return [one_of("--allow", word.removesuffix("s"), KINDS) for word in words]


def read_sides(text: str | None) -> "list[Side]":
    from game.rules.level import SIDES

    chosen = None if text is None else one_of("--fighters", text, (*SIDES, "both"))
    return [side for side in SIDES if chosen in (side, "both")]


def is_same_file(a: Path, b: Path) -> bool:
    return os.path.realpath(a) == os.path.realpath(b)


def run_search(search: "Search", label: str, jobs: int | None, cluster: str | None) -> int:
    """Run it with a progress bar. Returns the exit code, which is not 0 if it was stopped."""
    from game.lab.cluster import ClusterLost, cluster_pool

    try:
        with nullcontext() if cluster is None else cluster_pool(cluster) as remote, progress_bar(label) as show:
            show(0, search.total)
            if remote:
                search.run_on(*remote, lambda: show(search.fought, search.total))
            else:
                search.run(process_count(jobs), lambda: show(search.fought, search.total))
    except (KeyboardInterrupt, WorkerDied, ClusterLost) as stop:
        search.stop()
        if isinstance(stop, AtBayError):
            notices.print(str(stop), soft_wrap=True)
        notices.print(f"Stopped after {search.fought:,} of about {search.total:,} battles.")
        return exit_code(stop)
    return 0


def show_answer(answer: "Answer", as_json: bool, html: Path | None) -> None:
    try:
        if as_json:
            print(json.dumps(answer.json), flush=True)
        else:
            _print(answer)
    finally:  # write the page even if stdout is a closed pipe
        if html:
            from game.lab.report.answer_page import answer_html

            write_file(html, answer_html(answer))


def _print(answer: "Answer") -> None:
    print_line(f"{answer.title}: {answer.run}", "bold")
    print_line(answer.verdict)
    if answer.table.rows:
        print_table(answer.table)
    print_line()
    print_line(answer.note)
    for warning in answer.warnings:
        print_line(f"Warning: {warning}", "yellow")
