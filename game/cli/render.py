"""`atbay render`: draws a level to a PNG file."""

import os
from pathlib import Path
from typing import Annotated

import typer

from game.cli.app import app, notices
from game.cli.arguments import file_to_write
from game.errors import AtBayError, Faults


@app.command()
def render(
    level: Annotated[str, typer.Argument(metavar="LEVEL", help="A level file, or a shipped level's name.")],
    out: Annotated[Path, typer.Option(metavar="PNG", help="The picture to write.", readable=False)],
) -> None:
    """Draw a level with its ground overlay, fighters and a legend. It needs no display."""
    from game.files import levels, storage

    faults, path = Faults(), None
    with faults.noted():
        path = levels.find(level)
        draft = levels.draft(path)
        draft.warn()
        loaded = draft.level if draft.lacks_only_fighters else draft.faultless()
        title = levels.title(loaded, path)
    with faults.noted():
        out = file_to_write("--out", out)
        # A slip such as `--out level.toml` must not overwrite the level.
        if out.suffix.lower() not in (".png", "") or (path and os.path.exists(out) and out.samefile(path)):
            raise AtBayError(f"--out {out}: the picture is a PNG, so give it a name that ends in .png")
    faults.raise_any()
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    from game.ui.board.level_image import level_image, png_of

    image = level_image(loaded, title)
    storage.write_atomic(out, png_of(image))
    notices.print(f"Wrote {out} ({image.get_width()} × {image.get_height()} pixels).", soft_wrap=True)
