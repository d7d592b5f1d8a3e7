"""`atbay replay`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game.cli.app import app, results
from game.cli.window import open_window
from game.errors import AtBayError, Faults, printable

if TYPE_CHECKING:
    from game.ui.shell.app import App
    from game.ui.shell.scene import Scene


@app.command()
def replay(
    files: Annotated[
        list[Path],
        typer.Argument(
            metavar="FILE", help="A replay, from a finished battle or `sim --record`. --verify takes several."
        ),
    ],
    verify: Annotated[
        bool, typer.Option("--verify", help="With no display, fight it again. Exits 1 if a round differs.")
    ] = False,
) -> None:
    """Watch a replay, or check that it still plays out as recorded."""
    from game.files import replays

    if verify:
        raise typer.Exit(0 if _all_verify(files) else 1)
    if len(files) > 1:
        raise AtBayError(f"one replay can be watched at a time, and {len(files)} are given; --verify checks several")
    recorded = replays.read(files[0])

    def first(window: "App") -> "Scene":
        from game.ui.screens.battle.replay import ReplayScene

        return ReplayScene(window, recorded)

    open_window(first)


def _all_verify(files: list[Path]) -> bool:
    """A file that cannot be read does not stop the rest, and is raised at the end."""
    from game.files import replays

    faults, same = Faults(), True
    for file in files:
        with faults.noted():
            recorded = replays.read(file)
            difference, count = replays.verify(recorded), len(recorded.rounds)
            same = same and difference is None
            verdict = difference or f"plays out as recorded, over {count} round{'s' * (count > 1)}"
            results.print(printable(f"{file}: {verdict}"), soft_wrap=True)
    faults.raise_any()
    return same
