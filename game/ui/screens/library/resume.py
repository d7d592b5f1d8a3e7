"""Resuming a saved battle, in whichever mode it belongs to."""

from game.errors import AtBayError
from game.files import saves
from game.modes.battle.session import Session
from game.ui.parts.opening import open_record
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
    entries, problems = saves.listing(), list[str]()
    while entries and entries[0].problem:
        problems.append(str(entries.pop(0).problem))
    _continue_first(app, entries, problems)


def _continue_first(app: App, entries: list[saves.RecordEntry], problems: list[str]) -> None:
    def go_on() -> None:
        resume(app, entries[0])
        if problems:
            app.toast(f"A newer save could not be opened. {problems[0]}", bad=True)

    def try_next(error: AtBayError) -> None:
        _continue_first(app, [entry for entry in entries[1:] if entry.summary], [*problems, str(error)])

    if entries:
        open_record(app, entries[0].path, go_on, try_next)
    else:
        app.message("Nothing to continue", problems[0] if problems else "No battle is waiting to be finished.")
