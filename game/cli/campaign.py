"""`atbay campaign`."""

import os
import warnings
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game.cli.app import app
from game.cli.window import open_window
from game.errors import AtBayError, AtBayWarning

if TYPE_CHECKING:
    from game.modes.campaign.definition import Campaign
    from game.ui.shell.app import App
    from game.ui.shell.scene import Scene

_SOURCE_HELP = "A campaign's folder or zip. Unless told, Back Pay."


@app.command()
def campaign(
    source: Annotated[str | None, typer.Argument(metavar="[FOLDER|ZIP]", help=_SOURCE_HELP)] = None,
) -> None:
    """Play a campaign, from where you left it."""
    chosen = _opened(source)

    def make_scene(window: "App") -> "Scene":
        from game.ui.shell import routes

        return routes.campaign_scene(window, chosen)

    open_window(make_scene)


def _opened(source: str | None) -> "Campaign":
    from game.files.storage import StorageError
    from game.modes.campaign.reading import load_campaign, remember, shipped_campaign

    if source is None:
        return shipped_campaign()
    if not source.strip():
        raise AtBayError("'': give a campaign's folder or zip")
    loaded = load_campaign(Path(os.path.expanduser(source)))
    try:
        remember(loaded)
    except StorageError as error:
        warnings.warn(f"The menu will not list this campaign. {error}", AtBayWarning, stacklevel=1)
    return loaded
