"""`atbay play`."""

from typing import TYPE_CHECKING, Annotated

import typer

from game.cli.app import app
from game.cli.arguments import one_of
from game.cli.window import open_window
from game.errors import Faults

if TYPE_CHECKING:
    from game.modes.battle.session import Session
    from game.ui.shell.app import App
    from game.ui.shell.scene import Scene

_WHO_HELP = "human, recruit, veteran or master."


@app.command()
def play(
    level: Annotated[str, typer.Argument(metavar="LEVEL", help="A level file, or a shipped level's name.")],
    red: Annotated[str | None, typer.Option(metavar="WHO", help=f"{_WHO_HELP} Unless told, you.")] = None,
    blue: Annotated[str | None, typer.Option(metavar="WHO", help=f"{_WHO_HELP} Unless told, the veteran.")] = None,
    seed: Annotated[int | None, typer.Option(metavar="N", help="The same seed gives the same dice.")] = None,
) -> None:
    """Open a battle: against the AI, against a friend, or between two AIs to watch."""
    session = session_for(level, red, blue, seed)

    def make_scene(window: "App") -> "Scene":
        from game.ui.screens.battle.scene import BattleScene

        return BattleScene(window, session)

    open_window(make_scene)


def session_for(name: str, red: str | None, blue: str | None, seed: int | None) -> "Session":
    """Build the session from the command's arguments. Raises the faults of the flags and the level together."""
    from dataclasses import replace

    from game.ai.commanders import OPPONENTS
    from game.files import levels
    from game.modes.battle.session import DEFAULT_OPPONENT, HUMAN, Session
    from game.rules.level import SIDES

    faults, players = Faults(), {}
    for side, who in zip(
        SIDES, (HUMAN if red is None else red, DEFAULT_OPPONENT if blue is None else blue), strict=True
    ):
        with faults.noted():
            players[side] = one_of(f"--{side}", who, (HUMAN, *OPPONENTS))
    with faults.noted():
        path = levels.find(name)
        level = levels.load(path)
    faults.raise_any()
    return Session(replace(level, name=levels.title(level, path)), players, seed)
