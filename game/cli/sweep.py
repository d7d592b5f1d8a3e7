"""`atbay sweep`: compare variations of a template or a level."""

import os
import shlex
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game.cli import lab_flags as flags
from game.cli.app import app, notices
from game.cli.lab_runs import Outputs, fight, one_interrupt, say, show_table
from game.errors import AtBayError, Faults

if TYPE_CHECKING:
    from game.ai.commanders import Opponent
    from game.lab.report.results import Report
    from game.lab.variations import Axis, Subject

_VARY = (
    "What to vary, once or twice: width=1..3, red.weapon=spear,dagger, blue.count=3..8, red.attack=0..3, "
    "round_limit=10,20, rules.reach=on,off. Leave it out to see the whole list."
)
Side = Annotated[
    list[str] | None,
    typer.Option(metavar="BAND|WHO", help="Its band, such as '3 spear', or its commander. Give it twice for both."),
]


@app.command()
def sweep(
    subject: Annotated[
        str, typer.Argument(metavar="TEMPLATE|LEVEL", help="corridor, doorway, room, bridge or field; or a level.")
    ],
    vary: Annotated[list[str] | None, typer.Option(metavar="NAME=VALUES", help=_VARY)] = None,
    red: Side = None,
    blue: Side = None,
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
    pillars: flags.Pillars = None,
    pit: flags.Pit = None,
    as_json: flags.AsJson = False,
    csv: flags.CsvFile = None,
    html: flags.HtmlFile = None,
) -> None:
    """Vary one or two things about a template or a level, with the same seeds in each cell."""
    from game.lab.report.results import Report
    from game.lab.sweep import sweep_cells

    title, path, base = _open(subject, shipped)
    faults, red_band, blue_band = Faults(), None, None
    with faults.noted():
        red_ai, red_band = _read_side("--red", red)
    with faults.noted():
        blue_ai, blue_band = _read_side("--blue", blue)
    with faults.noted():
        shape = flags.given(width=width, length=length, roof=roof, doors=doors, pillars=pillars, pit=pit)
        base = _adjusted(replace(base, round_limit=round_limit or base.round_limit), red_band, blue_band, shape)
    with faults.noted():
        axes = _read_axes(base, vary or [])
    with faults.noted():
        outputs = Outputs(as_json, csv, html).checked(path)
    faults.raise_any()
    cells = sweep_cells(base, axes, red_ai, blue_ai, seed)
    with one_interrupt():
        outputs.deliver(Report(title, "", battles, fight(cells, battles, jobs), axes), _show)


def _open(name: str, shipped: bool) -> "tuple[str, Path | None, Subject]":
    from game.design.template_match import as_design
    from game.design.templates import TEMPLATES, Design
    from game.files import levels
    from game.rules.ruleset import Ruleset

    if (template := name.casefold()) in TEMPLATES and not shipped and not os.path.isfile(name):
        if any(path.stem == template for path in levels.shipped()):
            notices.print(f"This is the {template} template. For the shipped level of that name, add --shipped.")
        red, blue = flags.read_bands(Ruleset(), red=flags.RED_BAND, blue=flags.BLUE_BAND)
        return template.capitalize(), None, Design(template, red, blue)
    try:
        path = levels.find(name)
    except AtBayError as error:
        hint = f"The templates are {', '.join(TEMPLATES)}. Write a generated map to a file first, with `atbay new`."
        raise AtBayError(f"{error}\n{hint}") from None
    level = levels.load(path)
    return levels.title(level, path), path, as_design(level) or level


def _read_side(flag: str, texts: list[str] | None) -> "tuple[Opponent, str | None]":
    """A word that is, or is nearly, a commander's name is taken for one; anything else for a band."""
    from difflib import get_close_matches

    from game.ai.commanders import OPPONENTS

    who = [text for text in texts or () if get_close_matches(text.casefold(), (*OPPONENTS, "human"), cutoff=0.8)]
    bands = [text for text in texts or () if text not in who]
    if len(who) > 1 or len(bands) > 1:
        raise AtBayError(f"{flag} takes one band and one commander; write a mixed band as '2 pike, 1 broadsword'")
    return flags.read_opponent(flag, who[0] if who else "veteran"), bands[0] if bands else None


def _adjusted(base: "Subject", red: str | None, blue: str | None, shape: dict[str, int]) -> "Subject":
    from game.design.bands import band_of
    from game.design.placement import place_bands
    from game.design.templates import Design

    texts = {side: text for side, text in (("red", red), ("blue", blue)) if text is not None}
    bands = dict(zip(texts, flags.read_bands(base.rules, **texts), strict=True))
    if isinstance(base, Design):
        return replace(
            base, red=bands.get("red", base.red), blue=bands.get("blue", base.blue), values={**base.values, **shape}
        )
    if shape:
        raise AtBayError(f"--{next(iter(shape))} is for a template, or a file as `atbay new` wrote it")
    return place_bands(base, bands.get("red", band_of(base, "red")), bands.get("blue", band_of(base, "blue")))


def _read_axes(base: "Subject", texts: list[str]) -> "tuple[Axis, ...]":
    from game.lab.variations import parse_axis, variables

    if not texts:
        own = (each for each in variables(base) if not each.name.startswith("blue."))
        lines = (f"  --vary {shlex.quote(f'{each.name}={each.example}')}" for each in own)
        raise AtBayError("\n".join(["Say what to vary, with one or two of these, or the same for blue:", *lines]))
    axes, faults = [], Faults()
    for text in texts:
        with faults.noted("--vary "):
            axes.append(parse_axis(base, text))
    faults.raise_any()
    return tuple(axes)


def _show(report: "Report") -> None:
    from game.lab.report import tables

    say(f"{report.title}: {tables.run_line(report)}", "bold")
    if fixed := tables.fixed_line(report):
        say(fixed)
    if len(report.axes) == 2:
        for grid in tables.sweep_grids(report):
            show_table(grid)
    else:
        show_table(tables.sweep_list(report))
        say()
        say(tables.sweep_key(report))
