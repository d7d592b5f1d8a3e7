"""`atbay import`: turns a Tiled map into a level."""

import os
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from game.cli.app import app, notices, results
from game.cli.arguments import file_to_write
from game.errors import AtBayError, Faults
from game.text.commands import quoted
from game.text.numbers import plural


class Floor(StrEnum):
    OUTDOORS = "outdoors"
    INDOORS = "indoors"


@app.command("import")
def import_(
    source: Annotated[Path, typer.Argument(metavar="MAP", help="An orthogonal Tiled map, in TMX or JSON.")],
    out: Annotated[Path, typer.Option(metavar="FILE", help="The level file to write.")],
    walls: Annotated[
        list[str] | None, typer.Option(metavar="LAYER", help="A layer or group whose every tile is a wall. Repeatable.")
    ] = None,
    floor: Annotated[
        Floor, typer.Option(case_sensitive=False, help="What lies where no tile names a terrain.")
    ] = Floor.OUTDOORS,
    draft: Annotated[bool, typer.Option("--draft", help="Write it even with faults, to mend in the editor.")] = False,
    force: Annotated[bool, typer.Option("--force", help="Replace FILE if it exists.")] = False,
) -> None:
    """Turn a Tiled map into a level, or into a draft if it has no fighters."""
    from game.files import levels
    from game.files.tiled import import_map
    from game.rules.terrain import Terrain

    source, faults = Path(os.path.expanduser(source)), Faults()
    with faults.noted():
        imported = import_map(source, walls or (), Terrain[floor.name])
    with faults.noted():
        if os.path.realpath(os.path.expanduser(out)) == os.path.realpath(source):
            raise AtBayError(f"{out}: this is the map itself; give --out another name")
        out = file_to_write("--out", out, replace=force)
    faults.raise_any()
    for note in imported.notes:
        notices.print(note, soft_wrap=True)
    if imported.faults and not draft:
        raise AtBayError("\n".join([*imported.faults, "Nothing was written. Mend these in Tiled, or add --draft."]))
    saved = levels.save(out, imported.draft.level, imported.draft)
    for fault in saved.faults:
        notices.print(str(fault), soft_wrap=True)
    level = saved.level
    what, next_step = ("draft", "Finish it with: atbay edit") if saved.faults else ("level", "Try it with: atbay play")
    size = f"{len(level.map[0])}×{len(level.map)} tiles, {plural(len(level.fighters), 'fighter')}"
    results.print(f"Wrote the {what} {out}: {size}. {next_step} {quoted(str(out))}", soft_wrap=True)
