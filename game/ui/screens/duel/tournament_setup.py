"""Entering the names for a tournament, or going back to an earlier one."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from pygame import Rect

from game.files import storage
from game.files.fighters import tidy_name
from game.modes.battle.session import fresh_seed
from game.modes.duel import tournament
from game.modes.duel.terms import LONGEST_NAME, MatchTerms
from game.modes.duel.tournament import KINDS, MOST, Kind, Tournament
from game.text.numbers import listed, plural
from game.ui.screens.duel.standings import StandingsScene, progress_text, terms_text
from game.ui.shell.app import App
from game.ui.shell.scene import Scene
from game.ui.widgets import Ui, columns, cut_bottom, cut_left, cut_right, cut_top, grid, theme

_ABOUT = {
    "round-robin": "Everyone meets everyone once.",
    "knockout": "The loser of each match is out. Any byes go to the first names.",
}


class TournamentSetupScene(Scene):
    def __init__(self, app: App, terms: MatchTerms, names: Sequence[str] = ()) -> None:
        super().__init__(app)
        self.terms = terms
        self.names = [*names, *("" for _ in range(MOST - len(names)))]
        self.kind: Kind = KINDS[0]
        self.resume()

    def resume(self) -> None:
        self.earlier, self.problems = tournament.listing()
        self.index = 0

    def enter(self) -> None:
        for problem in self.problems:
            self.app.toast(problem, bad=True)

    def draw(self, ui: Ui) -> None:
        new, earlier = columns(ui.page("Tournament", "Three to eight players, two at a time."), (1.3, 1), 16)
        self._new(ui, ui.panel(new, "A new tournament"))
        self._earlier(ui, ui.panel(earlier, "Earlier tournaments"))

    def _new(self, ui: Ui, room: Rect) -> None:
        for seat, cell in enumerate(grid(cut_top(room, 190, 18), 2, MOST // 2, 10)):
            label = f"Player {seat + 1}"
            self.names[seat] = ui.field(cell, label, self.names[seat], label, limit=LONGEST_NAME)
        self.kind = ui.choice(cut_top(room, 40, 8), "kind", KINDS, self.kind, str.capitalize, size=17)
        ui.label(cut_top(room, 24, 16), _ABOUT[self.kind], colour=theme.MUTED, terms=False)
        ui.heading(cut_top(room, 20, 4), "Each match, as set on the last screen")
        ui.paragraph(cut_top(room, 48), terms_text(self.terms), terms=False)
        names = tuple(filter(None, map(tidy_name, self.names)))
        fault, begin = tournament.entry_fault(names), cut_bottom(room, 48, 8)
        matches = len(names) - 1 if self.kind == "knockout" else len(names) * (len(names) - 1) // 2
        note = fault or f"{plural(len(names), 'player')}, {plural(matches, 'match', 'matches')}."
        ui.label(cut_bottom(room, 24), note, colour=theme.WARN if fault else theme.TEXT, align="centre", terms=False)
        if ui.button(begin, "Begin", primary=True, size=theme.LARGE, disabled=fault):
            self._open(tournament.create(Tournament(self.kind, names, replace(self.terms, seed=fresh_seed()))))

    def _earlier(self, ui: Ui, room: Rect) -> None:
        if not self.earlier:
            ui.paragraph(room, "None yet. A tournament is saved after every match.", colour=theme.MUTED, terms=False)
            return
        row = cut_bottom(room, 48, 10)
        picked, opened = ui.listbox(
            room, "earlier", self.earlier, self.index, lambda each: listed(each[1].names),
            caption=lambda each: f"{each[1].kind.capitalize()} · {progress_text(each[1])}", row_height=52,
        )  # fmt: skip
        self.index = picked or 0
        path = self.earlier[self.index][0]
        if ui.button(cut_right(row, 170), "Open", size=theme.LARGE) or opened:
            self._open(path)
        if ui.button(cut_left(row, 120), "Delete", danger=True):
            answers = [("Keep it", None), ("Delete", lambda: self._delete(path))]
            self.app.ask("Delete this tournament?", "Its matches stay on the players' records.", answers)

    def _open(self, path: Path) -> None:
        self.app.push(StandingsScene(self.app, path))

    def _delete(self, path: Path) -> None:
        storage.remove(path)
        self.resume()
