"""`atbay replay`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game.cli.app import app, results
from game.cli.window import open_window

if TYPE_CHECKING:
    from game.ui.app import App
    from game.ui.scene import Scene


@app.command()
def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A replay, from a finished battle or `sim --record`.")],
    verify: Annotated[
        bool, typer.Option("--verify", help="With no display, fight it again. Exits 1 if a round differs.")
    ] = False,
) -> None:
    """Watch a replay, or check that it still plays out as recorded."""
    from game.files import replays

    recorded = replays.read(file)

    def first(window: "App") -> "Scene":
        from game.ui.battle.replay import ReplayScene

        return ReplayScene(window, recorded)

    if not verify:
        open_window(first)
    elif difference := replays.verify(recorded):
        results.print(f"{file}: {difference}", soft_wrap=True)
        raise typer.Exit(1)
    else:
        count = len(recorded.rounds)
        results.print(f"{file}: plays out as recorded, over {count} round{'s' * (count > 1)}", soft_wrap=True)
