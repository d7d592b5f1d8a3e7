"""`atbay new`: write a level from a template, or on a generated map."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from game.cli import lab_flags as flags
from game.cli.app import app, notices
from game.cli.arguments import edition_of, file_to_write, one_of
from game.errors import Faults
from game.text.commands import quoted

_GENERATED_PANEL = "A generated map"
_TEMPLATE_HELP = (
    "corridor, doorway, room, bridge or field. Or a map to generate: wood, ruin, river, hall, cellar, tunnels."
)


@app.command()
def new(
    template: Annotated[str, typer.Argument(metavar="TEMPLATE", help=_TEMPLATE_HELP)],
    red: Annotated[str, typer.Option(metavar="BAND", help="The defenders, front man first.")] = flags.RED_BAND,
    blue: Annotated[
        str, typer.Option(metavar="BAND", help='The attackers, such as "2 pike:10, 1 broadsword+shield".')
    ] = flags.BLUE_BAND,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Where to write it; else it is printed.")] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace the file if there is one.")] = False,
    name: Annotated[str | None, typer.Option(help="The level's name.")] = None,
    edition: Annotated[str | None, typer.Option(metavar="N", help="Of the rules: 1, or 2 (the default).")] = None,
    round_limit: flags.RoundLimit = None,
    width: flags.Width = None,
    length: flags.Length = None,
    roof: flags.Roof = None,
    doors: flags.Doors = None,
    door: flags.Door = None,
    pillars: flags.Pillars = None,
    pit: flags.Pit = None,
    seed: Annotated[
        int | None,
        typer.Option(metavar="N", help="Which map. With it, field is generated too.", rich_help_panel=_GENERATED_PANEL),
    ] = None,
    mirrored: Annotated[
        bool, typer.Option("--mirrored", help="Make its halves alike.", rich_help_panel=_GENERATED_PANEL)
    ] = False,
) -> None:
    """Write a level from a template. Red defends it, and blue attacks."""
    from game.design.new_level import LEVEL_KINDS, new_level
    from game.files import levels
    from game.rules.ruleset import LATEST_EDITION, Ruleset

    faults = Faults()
    with faults.noted():
        kind = one_of("TEMPLATE", template, LEVEL_KINDS)
    with faults.noted():
        bands = flags.read_bands(Ruleset(), red=red, blue=blue)
    with faults.noted():
        out = out and file_to_write("--out", out, replace=force)
    with faults.noted():
        chosen = edition_of(edition) or LATEST_EDITION
    faults.raise_any()
    shape = flags.given_values(width=width, length=length, roof=roof, doors=doors, door=door, pillars=pillars, pit=pit)
    level = new_level(kind, bands["red"], bands["blue"], shape, seed, mirrored)
    level = replace(level, name=level.name if name is None else name, round_limit=round_limit).in_edition(chosen)
    if out is None:
        sys.stdout.buffer.write(levels.text_of(level).encode(errors="replace"))  # UTF-8, whatever the locale
        return
    levels.save(out, level)
    notices.print(f"Wrote {out}. Next: atbay sim {quoted(str(out))}", soft_wrap=True)
