"""The flags that `new`, `sim` and `sweep` share, and how they are read."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game.cli.arguments import one_of
from game.errors import AtBayError, Faults

if TYPE_CHECKING:
    from game.ai.commanders import CommanderName
    from game.design.bands import Band
    from game.rules.ruleset import Ruleset

RED_BAND, BLUE_BAND = "3 spear", "6 short-sword"
_SHAPE_PANEL, _OUTPUT_PANEL = "The template's shape", "Output"


def _check_round_limit(rounds: int | None) -> int | None:
    from game.files.levels import MOST_ROUNDS

    if rounds is not None and not 1 <= rounds <= MOST_ROUNDS:
        raise AtBayError(f"--round-limit is from 1 to {MOST_ROUNDS:,}, not {rounds}")
    return rounds


Width = Annotated[int | None, typer.Option(help="Tiles across the way.", rich_help_panel=_SHAPE_PANEL)]
Length = Annotated[int | None, typer.Option(help="Tiles along it, west to east.", rich_help_panel=_SHAPE_PANEL)]
Roof = Annotated[
    bool | None,
    typer.Option("--roof/--no-roof", help="Indoors or not: corridor, doorway, room.", rich_help_panel=_SHAPE_PANEL),
]
Doors = Annotated[int | None, typer.Option(help="A room's doors, 1 to 3.", rich_help_panel=_SHAPE_PANEL)]
Door = Annotated[
    int | None,
    typer.Option(
        metavar="STRENGTH", help="A door that red has barred, in a corridor or a doorway.", rich_help_panel=_SHAPE_PANEL
    ),
]
Pillars = Annotated[bool | None, typer.Option("--pillars", help="A room with pillars.", rich_help_panel=_SHAPE_PANEL)]
Pit = Annotated[
    bool | None, typer.Option("--pit", help="A bridge over a pit, not water.", rich_help_panel=_SHAPE_PANEL)
]
RoundLimit = Annotated[
    int | None,
    typer.Option(callback=_check_round_limit, metavar="N", help="The round at whose end the defender has won."),
]

CommanderFlag = Annotated[
    str,
    typer.Option(metavar="WHO", help="recruit, veteran or master; or autopilot or reader, who stand in for a player."),
]
Seed = Annotated[
    int, typer.Option(help="Battle i, counted from 1, is fought with the seed N × 1,000,000 + i.", metavar="N")
]
Jobs = Annotated[
    int | None, typer.Option(min=1, metavar="N", help="Processes; all cores unless told. The result is the same.")
]
AsJson = Annotated[
    bool, typer.Option("--json", help="Print JSON in place of the tables.", rich_help_panel=_OUTPUT_PANEL)
]
CsvFile = Annotated[Path | None, typer.Option(metavar="FILE", help="Also write CSV.", rich_help_panel=_OUTPUT_PANEL)]
HtmlFile = Annotated[
    Path | None,
    typer.Option(
        metavar="FILE", help="Also write a report with the map, heat maps and curves.", rich_help_panel=_OUTPUT_PANEL
    ),
]


def given_values(**flags: int | None) -> dict[str, int]:
    """The flags that were given, with switches as 0 or 1."""
    return {name: int(value) for name, value in flags.items() if value is not None}


def read_commander(flag: str, text: str) -> "CommanderName":
    from game.ai.commanders import COMMANDERS

    return one_of(flag, text, COMMANDERS)


def read_bands(rules: "Ruleset", **texts: str | None) -> "dict[str, Band]":
    """Parse the band of each flag that was given. Raises the faults of all of them together."""
    from game.design.bands import parse_band

    bands, faults = {}, Faults()
    for flag, text in texts.items():
        with faults.noted(f"--{flag}: "):
            if text is not None:
                bands[flag] = parse_band(rules, text)
    faults.raise_any()
    return bands
