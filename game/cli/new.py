"""`atbay new`: write a level from a template, or on a generated map."""

import shlex
import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game.cli import lab_flags as flags
from game.cli.app import app, notices
from game.cli.arguments import file_to_write, one_of
from game.errors import AtBayError, Faults

if TYPE_CHECKING:
    from game.design.bands import Band
    from game.rules.level import Level

_GENERATED = "A generated map"
_TEMPLATE = "corridor, doorway, room, bridge or field. Or a map to generate: wood, ruin, river, hall, cellar, tunnels."


@app.command()
def new(
    template: Annotated[str, typer.Argument(metavar="TEMPLATE", help=_TEMPLATE)],
    red: Annotated[str, typer.Option(metavar="BAND", help="The defenders, front man first.")] = flags.RED_BAND,
    blue: Annotated[
        str, typer.Option(metavar="BAND", help="The attackers, such as '2 pike:10, 1 broadsword+shield'.")
    ] = flags.BLUE_BAND,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Where to write it; else it is printed.")] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace the file if there is one.")] = False,
    name: Annotated[str | None, typer.Option(help="The level's name.")] = None,
    round_limit: flags.RoundLimit = None,
    width: flags.Width = None,
    length: flags.Length = None,
    roof: flags.Roof = None,
    doors: flags.Doors = None,
    pillars: flags.Pillars = None,
    pit: flags.Pit = None,
    seed: Annotated[
        int | None,
        typer.Option(metavar="N", help="Which map. With it, field is generated too.", rich_help_panel=_GENERATED),
    ] = None,
    mirrored: Annotated[
        bool, typer.Option("--mirrored", help="Make its halves alike.", rich_help_panel=_GENERATED)
    ] = False,
) -> None:
    """Write a level from a template. Red defends it, and blue attacks."""
    from game.design.generate import KINDS
    from game.design.templates import TEMPLATES, Design
    from game.files import levels
    from game.rules.ruleset import Ruleset

    faults = Faults()
    with faults.noted():
        kind = one_of("TEMPLATE", template, list(dict.fromkeys([*TEMPLATES, *KINDS])))
    with faults.noted():
        bands = flags.read_bands(Ruleset(), red=red, blue=blue)
    with faults.noted():
        out = out and file_to_write("--out", out, replace=force)
    faults.raise_any()
    shape = flags.given(width=width, length=length, roof=roof, doors=doors, pillars=pillars, pit=pit)
    if kind in TEMPLATES and seed is None and not mirrored:
        level = Design(kind, bands[0], bands[1], shape).level()
    elif kind in KINDS:
        level = _generated(kind, seed or 0, bands, shape, mirrored)
    else:
        raise AtBayError(f"--seed and --mirrored are for a generated map: {', '.join(KINDS)}")
    level = replace(level, name=level.name if name is None else name, round_limit=round_limit)
    if out is None:
        sys.stdout.buffer.write(levels.text_of(level).encode(errors="replace"))  # UTF-8, whatever the locale
        return
    levels.save(out, level)
    notices.print(f"Wrote {out}. Next: atbay sim {shlex.quote(str(out))}", soft_wrap=True)


def _generated(kind: str, seed: int, bands: "list[Band]", shape: dict[str, int], mirrored: bool) -> "Level":
    from game.design.generate import DEFAULT_HEIGHT, DEFAULT_WIDTH, generate_level

    if others := shape.keys() - {"width", "length"}:
        raise AtBayError(f"a generated map has only a --width and a --length, and no --{min(others)}")
    columns, rows = shape.get("length", DEFAULT_WIDTH), shape.get("width", DEFAULT_HEIGHT)
    return generate_level(kind, seed, bands[0], bands[1], columns, rows, mirrored=mirrored)
