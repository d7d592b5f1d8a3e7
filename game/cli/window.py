"""`atbay` with no command, and opening the window for any command."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated

import typer

from game.cli.app import app
from game.errors import AtBayError

if TYPE_CHECKING:
    from game.ui.shell.app import App
    from game.ui.shell.scene import Scene

NEED_NO_DISPLAY = "check, render, sim, sweep, new, odds, weapons, import, replay --verify"


def open_window(make_scene: "Callable[[App], Scene] | None" = None) -> None:
    """Show the scene that `make_scene` builds, on top of the main menu, until the window is closed."""
    from game.ui.shell import display, loop

    try:
        status = loop.run(make_scene)
    except display.NoDisplay as error:
        raise AtBayError(
            f"There is no display to open the window on ({error}).\n"
            f"These commands need none: {NEED_NO_DISPLAY}. See atbay --help."
        ) from None
    if status:
        raise typer.Exit(status)


def _print_version(requested: bool) -> None:
    if requested:
        from importlib.metadata import version

        print(f"atbay {version('atbay')}")
        raise typer.Exit


@app.callback(invoke_without_command=True)
def menu(
    context: typer.Context,
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version and exit.")
    ] = False,
) -> None:
    if context.invoked_subcommand is None:
        open_window()
