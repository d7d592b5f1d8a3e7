"""The player's saved battles and replays."""

import time
from functools import partial
from pathlib import Path

from pygame import Rect

from game.errors import AtBayError
from game.files import replays, saves, storage
from game.files.records import RecordEntry, RecordSummary
from game.modes.battle.session import HUMAN
from game.rules.level import SIDES
from game.rules.view import View
from game.ui.board.view import BoardView
from game.ui.parts.opening import is_long, open_record
from game.ui.screens.battle.replay import ReplayScene
from game.ui.screens.campaign.resume import run_awaiting
from game.ui.screens.library.resume import resume
from game.ui.shell.app import App
from game.ui.shell.scene import Scene
from game.ui.widgets import Run, Text, Ui, cut_bottom, cut_left, cut_right, cut_top, theme
from game.workers import Job

SAVES, REPLAYS = "Saved battles", "Replays"
_EMPTY = {
    SAVES: "No battle is waiting. Each is saved after every round, until it ends.",
    REPLAYS: "No replays yet. Every finished battle leaves one.",
}


class LibraryScene(Scene):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.index = 0
        self.board = BoardView()
        self._reading: Job[View] | None = None
        self.resume()
        self.tab = REPLAYS if self.entries[REPLAYS] and not self.entries[SAVES] else SAVES

    def resume(self) -> None:
        self.entries = {SAVES: saves.listing(), REPLAYS: replays.listing()}
        self._opened: tuple[RecordEntry, str] | None = None

    def leave(self) -> None:
        self._stop_reading()

    def draw(self, ui: Ui) -> None:
        body = ui.page("Saves and replays")
        left = cut_left(body, 460, 20)
        tab = ui.tabs(cut_top(left, 40, 10), "shelf", (SAVES, REPLAYS), self.tab)
        if tab != self.tab:
            self.tab, self.index = tab, 0
        entries = self.entries[tab]
        picked, opened = ui.listbox(
            left, "files", entries, self.index, _title, caption=_caption, row_height=52, autofocus=True
        )
        self.index = picked or 0
        if not entries:
            ui.paragraph(ui.panel(body), _EMPTY[tab], theme.LARGE, theme.MUTED, terms=False)
            return
        entry, row = entries[self.index], cut_bottom(body, 48, 10)
        problem = self._draw_preview(ui, body, entry)
        verb = "Continue" if tab == SAVES else "Watch"
        if ui.button(cut_right(row, 190, 10), verb, primary=True, size=20, disabled=problem or None) or opened:
            open_record(self.app, entry.path, partial(resume if tab == SAVES else _watch, self.app, entry))
        if ui.button(cut_left(row, 130), "Delete", danger=True):
            text = f"{_title(entry)} will be gone for good."
            if tab == SAVES and (run := run_awaiting(entry)):
                ends = ", which ends it for good" if run.progress.difficulty == "deadly" else ""
                text += f" Its campaign counts that as a defeat{ends}."
            self.app.ask("Delete this file?", text, [("Keep it", None), ("Delete", lambda: self._delete(entry))])

    def _delete(self, entry: RecordEntry) -> None:
        if self.tab == SAVES and (run := run_awaiting(entry)):
            run.give_up()
        storage.remove(entry.path)
        self.resume()

    def _draw_preview(self, ui: Ui, room: Rect, entry: RecordEntry) -> str:
        """Draw the last position. Returns why the file cannot be opened, if it cannot."""
        if self._opened is None or self._opened[0] != entry:
            self._stop_reading()
            self._opened = entry, entry.problem or self._load(entry)
        if (job := self._reading) and job.done:
            self._opened, self._reading = (entry, job.error), None
            if view := job.value:
                self.board.show(view)
        ui.label(cut_bottom(room, 20, 6), str(entry.path), 13, theme.FAINT, terms=False)
        if problem := self._opened[1]:
            ui.paragraph(ui.panel(room, "This file cannot be opened"), problem, terms=False)
        elif self._reading:
            ui.paragraph(ui.panel(room), "Reading this long battle…", theme.LARGE, theme.MUTED, terms=False)
            ui.animate()
        else:
            self.board.draw(ui.surface, ui.px(room))
            if self.board.busy:
                ui.animate()
        return problem

    def _load(self, entry: RecordEntry) -> str:
        if is_long(entry.path):
            self._reading = self.app.workers.submit("preview", _last_position, entry.path)
            return ""
        try:
            self.board.show(_last_position(entry.path))
        except AtBayError as error:
            return str(error)
        return ""

    def _stop_reading(self) -> None:
        if self._reading:
            self._reading.drop()
        self._reading = None


def _watch(app: App, entry: RecordEntry) -> None:
    app.push(ReplayScene(app, replays.read(entry.path)))


def _last_position(path: Path) -> View:
    if path.name.endswith(saves.SUFFIX):
        snapshot = saves.read(path).snapshot
        return View(snapshot.level, snapshot.state)
    replay = replays.read(path)
    return View(replay.level, replay.rounds[-1].after)


def _title(entry: RecordEntry) -> str:
    return entry.summary.name or "Skirmish" if entry.summary else entry.path.name


def _caption(entry: RecordEntry) -> Text:
    when = time.strftime("%d %b %H:%M", time.localtime(entry.modified)).lstrip("0")
    if entry.summary is None:
        return [Run("Cannot be opened", theme.WARN), f" · {when}"]
    if entry.summary.score:
        return f"{entry.summary.owner.capitalize()} · {entry.summary.score} · {when}"
    return " · ".join(
        filter(None, (entry.summary.owner.capitalize(), _progress_text(entry.summary), _players(entry.summary), when))
    )


def _progress_text(summary: RecordSummary) -> str:
    if summary.result is None:
        return f"Round {summary.round}"
    return (
        f"{summary.result.winner.capitalize() + ' won' if summary.result.winner else 'Drawn'} in round {summary.round}"
    )


def _players(summary: RecordSummary) -> str:
    red, blue = ("you" if summary.players[side] == HUMAN else summary.players[side] for side in SIDES)
    return "two players" if red == blue == "you" else f"{red} against {blue}"
