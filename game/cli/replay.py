"""`atbay replay`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game.cli.app import app, results
from game.cli.window import open_window
from game.errors import AtBayError, Faults, printable
from game.text.numbers import plural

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
        raise typer.Exit(0 if _verify_all(files) else 1)
    if len(files) > 1:
        raise AtBayError(f"one replay can be watched at a time, and {len(files)} are given; --verify checks several")
    recorded = replays.read(files[0])

    def make_scene(window: "App") -> "Scene":
        from game.ui.screens.battle.replay import ReplayScene

        return ReplayScene(window, recorded)

    open_window(make_scene)


def _verify_all(files: list[Path]) -> bool:
    """Whether every replay plays out as recorded. Errors reading a file are raised after the rest are checked."""
    from game.files import replays

    faults, all_match = Faults(), True
    for file in files:
        with faults.noted():
            recorded = replays.read(file)
            difference, count = replays.verify(recorded), len(recorded.rounds)
            all_match = all_match and difference is None
            verdict = difference or f"plays out as recorded, over {plural(count, 'round')}"
            results.print(printable(f"{file}: {verdict}"), soft_wrap=True)
    faults.raise_any()
    return all_match
