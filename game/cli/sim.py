"""`atbay sim`: fight a level many times."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game.cli.app import app, notices, print_line, results
from game.cli.arguments import folder_to_write
from game.cli.lab_flags import AsJson, CommanderFlag, CsvFile, HtmlFile, Jobs, Seed, read_commander
from game.cli.lab_runs import Outputs, print_table, run_batches, single_interrupt
from game.errors import Faults, printable

if TYPE_CHECKING:
    from game.lab.report.results import BatchResult, Report
    from game.lab.sweep import Swap

_DIFFICULTY_BATTLES = 200


@app.command()
def sim(
    level: Annotated[str, typer.Argument(metavar="LEVEL", help="A path, or a shipped level's name.")],
    battles: Annotated[int, typer.Option(min=1, max=1_000_000, metavar="N", help="How many to fight.")] = 500,
    seed: Seed = 0,
    red: CommanderFlag = "veteran",
    blue: CommanderFlag = "veteran",
    swap: Annotated[
        bool,
        typer.Option(
            "--swap",
            "--swap-sides",
            help="Fight the same seeds again with each band, and its commander, in the other's place.",
        ),
    ] = False,
    swap_commanders: Annotated[
        bool, typer.Option("--swap-commanders", help="Fight them again with only the commanders changing sides.")
    ] = False,
    difficulty: Annotated[
        bool | None,
        typer.Option(
            "--difficulty/--no-difficulty",
            help="Also fight it with red led by autopilot and by reader, as --html does.",
        ),
    ] = None,
    jobs: Jobs = None,
    record: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write a replay of each battle there.", rich_help_panel="Output")
    ] = None,
    as_json: AsJson = False,
    csv: CsvFile = None,
    html: HtmlFile = None,
) -> None:
    """Fight a level many times, with no display: who wins, how soon, and with what."""
    from game.files import levels
    from game.lab.batch import Batch
    from game.lab.report.results import Report
    from game.lab.sweep import Cell, sim_cells

    faults = Faults(["give --swap or --swap-commanders, not both"] if swap and swap_commanders else [])
    path = None
    with faults.noted():
        path = levels.find(level)
        loaded = levels.load(path)
        title = levels.title(loaded, path)
    with faults.noted():
        red_ai = read_commander("--red", red)
    with faults.noted():
        blue_ai = read_commander("--blue", blue)
    with faults.noted():
        outputs = Outputs(as_json, csv, html).checked(path)
    with faults.noted():
        record = record and folder_to_write("--record", record)
    faults.raise_any()
    swapped: Swap | None = "sides" if swap else "commanders" if swap_commanders else None
    cells = sim_cells(Batch(loaded, red_ai, blue_ai, seed, record, detailed=True, flows=bool(html)), swapped)
    with single_interrupt():
        batch_results, code = run_batches(cells, battles, jobs)
        stand_ins: tuple[BatchResult, ...] = ()
        if (bool(html) if difficulty is None else difficulty) and not code:
            players = [Cell({}, Batch(loaded, who, blue_ai, seed)) for who in ("autopilot", "reader")]
            stand_ins, code = run_batches(players, min(battles, _DIFFICULTY_BATTLES), jobs)
        if record:
            notices.print(f"Watch a replay from {record} with: atbay replay FILE", soft_wrap=True)
        outputs.emit(Report(title, level, battles, batch_results, swap=swapped, difficulty=stand_ins), _show, code)
    raise typer.Exit(code)


def _show(report: "Report") -> None:
    from game.lab.report import tables

    print_line(f"{report.title}: {tables.run_line(report)}", "bold")
    for number, result in enumerate(report.results):
        if report.swap and number:
            print_line()
            print_line(tables.SWAPS[report.swap], "bold")
        _show_result(report, result)
    if report.swap:
        print_table(tables.swap_table(report))
    if report.difficulty:
        print_line()
        print_line(tables.difficulty_line(report))


def _show_result(report: "Report", result: "BatchResult") -> None:
    from game.lab.report import tables
    from game.lab.report.line_report import line_sentences
    from game.rules.level import SIDES

    for side in SIDES:
        print_line(tables.bands_line(result, side))
    print_line()
    print_line(tables.verdict(result))
    if not result.tally.battles:
        return
    for sentence in line_sentences(result.level, result.tally):
        print_line(sentence)
    for warning, command in tables.warning_lines(report, result):
        print_line(f"Warning: {warning}", "yellow")
        if command:
            results.print(printable(f"  {command}"), soft_wrap=True)
    print_table(tables.outcomes_table(result.tally)._replace(title=""))
    print_line(tables.rounds_line(result))
    print_table(tables.standing_table(result))
    if result.tally.hits:
        print_table(tables.wounds_table(result.tally))
    print_table(tables.fighters_table(result))
    if commands := tables.watch_commands(report, result):
        print_line()
        for what, command in commands:
            results.print(printable(f"{what}: {command}"), soft_wrap=True)
