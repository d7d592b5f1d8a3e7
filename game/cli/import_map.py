"""`atbay import`: turns a map from another tool into a level."""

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
    source: Annotated[
        Path, typer.Argument(metavar="MAP", help="A Tiled map, One Page Dungeon or donjon JSON, or a text map.")
    ],
    out: Annotated[Path, typer.Option(metavar="FILE", help="The level file to write.")],
    walls: Annotated[
        list[str] | None, typer.Option(metavar="LAYER", help="A layer or group whose every tile is a wall. Repeatable.")
    ] = None,
    wall_tiles: Annotated[
        list[str] | None, typer.Option(metavar="IDS", help="Tiled tiles that are walls, such as 2,5-9 or TILESET:4.")
    ] = None,
    legend: Annotated[
        list[str] | None,
        typer.Option(metavar="PAIRS", help='What characters or tile ids mean, such as "X=wall,.=indoors".'),
    ] = None,
    crop: Annotated[
        str | None, typer.Option(metavar="X,Y,W,H", help="Take only this part, counted from 0,0 at the top left.")
    ] = None,
    floor: Annotated[
        Floor | None,
        typer.Option(case_sensitive=False, help="What plain floor is: by default outdoors, but indoors in a dungeon."),
    ] = None,
    draft: Annotated[bool, typer.Option("--draft", help="Write it even with faults, to mend in the editor.")] = False,
    force: Annotated[bool, typer.Option("--force", help="Replace FILE if it exists.")] = False,
) -> None:
    """Turn a map from another tool into a level, or into a draft if it has no fighters."""
    from game.files import levels
    from game.files.importing.formats import Options, import_map
    from game.files.importing.found_map import Area
    from game.rules.terrain import Terrain

    source, faults = Path(os.path.expanduser(source)), Faults()
    pairs = ",".join([*(legend or ()), *(f"{ids}=wall" for ids in wall_tiles or ())])
    area = None
    with faults.noted("--crop: "):
        area = None if crop is None else Area.parse(crop)
    with faults.noted():
        if not faults:
            imported = import_map(source, Options(walls or (), pairs, Terrain[floor.name] if floor else None), area)
    with faults.noted():
        if os.path.realpath(os.path.expanduser(out)) == os.path.realpath(source):
            raise AtBayError(f"{out}: this is the map itself; give --out another name")
        out = file_to_write("--out", out, replace=force)
    faults.raise_any()
    for note in imported.notes:
        notices.print(note, soft_wrap=True)
    if imported.faults and not draft:
        raise AtBayError("\n".join([*imported.faults, "Nothing was written. Mend these in the map, or add --draft."]))
    saved = levels.save(out, imported.draft.level, imported.draft)
    for fault in saved.faults:
        notices.print(str(fault), soft_wrap=True)
    level = saved.level
    what, next_step = ("draft", "Finish it with: atbay edit") if saved.faults else ("level", "Try it with: atbay play")
    size = f"{len(level.map[0])}×{len(level.map)} tiles, {plural(len(level.fighters), 'fighter')}"
    results.print(f"Wrote the {what} {out}: {size}. {next_step} {quoted(str(out))}", soft_wrap=True)
