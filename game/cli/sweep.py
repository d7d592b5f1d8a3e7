"""`atbay sweep`: compare variations of a template or a level."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game.cli import lab_flags as flags
from game.cli.app import app, notices, print_line
from game.cli.lab_runs import Outputs, print_table, run_batches, single_interrupt
from game.errors import AtBayError, Faults
from game.text.commands import quoted

if TYPE_CHECKING:
    from game.ai.commanders import CommanderName
    from game.lab.report.results import Report
    from game.lab.variations import Axis, Subject

_VARY_HELP = (
    "What to vary, once or twice: width=1..3, red.weapon=spear,dagger, blue.count=3..8, red.attack=0..3, "
    "round_limit=10,20, rules.reach=on,off. Leave it out to see the whole list."
)
SideFlag = Annotated[
    list[str] | None,
    typer.Option(metavar="BAND|WHO", help='Its band, such as "3 spear", or its commander. Give it twice for both.'),
]


@app.command()
def sweep(
    subject: Annotated[
        str, typer.Argument(metavar="TEMPLATE|LEVEL", help="corridor, doorway, room, bridge or field; or a level.")
    ],
    vary: Annotated[list[str] | None, typer.Option(metavar="NAME=VALUES", help=_VARY_HELP)] = None,
    red: SideFlag = None,
    blue: SideFlag = None,
    round_limit: flags.RoundLimit = None,
    battles: Annotated[int, typer.Option(min=1, max=1_000_000, metavar="N", help="How many in each cell.")] = 100,
    seed: flags.Seed = 0,
    jobs: flags.Jobs = None,
    shipped: Annotated[
        bool, typer.Option("--shipped", help="Take the shipped level, not the template of its name.")
    ] = False,
    width: flags.Width = None,
    length: flags.Length = None,
    roof: flags.Roof = None,
    doors: flags.Doors = None,
    door: flags.Door = None,
    pillars: flags.Pillars = None,
    pit: flags.Pit = None,
    as_json: flags.AsJson = False,
    csv: flags.CsvFile = None,
    html: flags.HtmlFile = None,
) -> None:
    """Vary one or two things about a template or a level, with the same seeds in each cell."""
    from game.lab.report.results import Report
    from game.lab.subject import with_overrides
    from game.lab.sweep import sweep_cells

    title, path, base = _read_subject(subject, shipped)
    faults, red_band, blue_band = Faults(), None, None
    with faults.noted():
        red_ai, red_band = _read_side("--red", red)
    with faults.noted():
        blue_ai, blue_band = _read_side("--blue", blue)
    with faults.noted():
        shape = flags.given_values(
            width=width, length=length, roof=roof, doors=doors, door=door, pillars=pillars, pit=pit
        )
        base = with_overrides(base, flags.read_bands(base.rules, red=red_band, blue=blue_band), shape, round_limit)
    with faults.noted():
        axes = _read_axes(base, vary or [])
    with faults.noted():
        outputs = Outputs(as_json, csv, html).checked(path)
    faults.raise_any()
    cells = sweep_cells(base, axes, red_ai, blue_ai, seed)
    with single_interrupt():
        batch_results, code = run_batches(cells, battles, jobs)
        outputs.emit(Report(title, "", battles, batch_results, axes), _show, code)


def _read_subject(name: str, shipped: bool) -> "tuple[str, Path | None, Subject]":
    """The title, file (if any) and subject that the command's argument names."""
    from game.design.templates import Design
    from game.files import levels
    from game.lab.subject import is_template_name, load_subject
    from game.rules.ruleset import Ruleset

    if shipped or not is_template_name(name):
        return load_subject(name)
    template = name.casefold()
    if any(path.stem == template for path in levels.shipped()):
        notices.print(f"This is the {template} template. For the shipped level of that name, add --shipped.")
    bands = flags.read_bands(Ruleset(), red=flags.RED_BAND, blue=flags.BLUE_BAND)
    return template.capitalize(), None, Design(template, bands["red"], bands["blue"])


def _read_side(flag: str, texts: list[str] | None) -> "tuple[CommanderName, str | None]":
    """Split a side's flags into its commander and its band. A near miss of a commander's name counts as one."""
    from difflib import get_close_matches

    from game.ai.commanders import COMMANDERS

    commanders = [
        text for text in texts or () if get_close_matches(text.casefold(), (*COMMANDERS, "human"), cutoff=0.8)
    ]
    bands = [text for text in texts or () if text not in commanders]
    if len(commanders) > 1 or len(bands) > 1:
        raise AtBayError(f'{flag} takes one band and one commander; write a mixed band as "2 pike, 1 broadsword"')
    return flags.read_commander(flag, commanders[0] if commanders else "veteran"), bands[0] if bands else None


def _read_axes(base: "Subject", texts: list[str]) -> "tuple[Axis, ...]":
    from game.lab.variations import parse_axis, variables

    if not texts:
        examples = (each for each in variables(base) if not each.name.startswith("blue."))
        lines = (f"  --vary {quoted(f'{each.name}={each.example}')}" for each in examples)
        raise AtBayError("\n".join(["Say what to vary, with one or two of these, or the same for blue:", *lines]))
    axes, faults = [], Faults()
    for text in texts:
        with faults.noted("--vary "):
            axes.append(parse_axis(base, text))
    faults.raise_any()
    return tuple(axes)


def _show(report: "Report") -> None:
    from game.lab.report import tables

    print_line(f"{report.title}: {tables.run_line(report)}", "bold")
    if fixed := tables.fixed_line(report):
        print_line(fixed)
    if len(report.axes) == 2:
        for grid in tables.sweep_grids(report):
            print_table(grid)
    else:
        print_table(tables.sweep_list(report))
        print_line()
        print_line(tables.sweep_legend(report))
    for warning in tables.sweep_warnings(report):
        print_line(f"Warning: {warning}", "yellow")
