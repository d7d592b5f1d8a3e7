"""`atbay edit`: open the level editor."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game.cli.app import app
from game.cli.window import open_window
from game.errors import AtBayError

if TYPE_CHECKING:
    from game.ui.shell.app import App
    from game.ui.shell.scene import Scene

_FILE_HELP = "A level's file or name. A file that is not there yet is started; a shipped level opens as a copy."


@app.command()
def edit(file: Annotated[str | None, typer.Argument(metavar="[FILE]", help=_FILE_HELP)] = None) -> None:
    """Paint a level, and see who wins it while you do."""
    path = None if file is None else level_to_edit(file)

    def editor(window: "App") -> "Scene":
        from game.ui.screens.editor.scene import EditorScene

        return EditorScene(window, path)

    open_window(editor)


def level_to_edit(name: str) -> Path:
    """The existing file that the argument names, or the path for a new one. Raises if the file does not parse."""
    from game.files import levels

    path = Path(os.path.expanduser(name))
    if not name.strip() or (os.path.isdir(path) and len(path.parts) != 1):
        raise AtBayError(f"'{name}': give a level's file, not a folder")
    # `corridor.toml` asks for a file here, even though a shipped level has that name.
    if path.suffix.lower() == levels.SUFFIX and not os.path.lexists(path):
        return path
    try:
        found = levels.find(name)
    except AtBayError:
        if os.path.lexists(path):
            raise
        return Path(f"{path}{levels.SUFFIX}")
    levels.draft(found)
    return found
