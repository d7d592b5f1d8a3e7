"""Resuming a saved battle, in whichever mode it belongs to."""

from game.errors import AtBayError
from game.files import saves
from game.modes.battle.session import Session
from game.ui.screens.battle.scene import BattleScene
from game.ui.screens.campaign.resume import resume_battle
from game.ui.screens.duel.resume import resume_match
from game.ui.shell.app import App


def resume(app: App, entry: saves.RecordEntry) -> None:
    """Raises AtBayError if the file cannot be used."""
    if entry.summary is None:
        raise AtBayError(entry.problem)
    if entry.summary.owner == "duel":
        resume_match(app, entry.path)
    elif entry.summary.owner == "campaign":
        resume_battle(app, entry.path)
    else:
        app.push(BattleScene(app, Session.resume(entry.path)))


def continue_latest(app: App) -> None:
    """The newest save that opens. Any newer that do not are left as they are, and the player is told."""
    problems = []
    for entry in saves.listing():
        try:
            resume(app, entry)
        except AtBayError as error:
            problems.append(str(error))
            continue
        if problems:
            app.toast(f"A newer save could not be opened. {problems[0]}", bad=True)
        return
    app.message("Nothing to continue", problems[0] if problems else "No battle is waiting to be finished.")
