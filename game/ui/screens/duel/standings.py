"""A tournament between matches: the table, the fixtures, and who is next."""

from pathlib import Path

from pygame import Rect

from game.errors import AtBayError
from game.modes.duel import tournament
from game.modes.duel.match import Match
from game.modes.duel.terms import MatchTerms
from game.modes.duel.tournament import Fixture, Tournament
from game.rules.level import SIDES
from game.text.numbers import listed, noun_for, signed
from game.ui.screens.duel.keys import GO_ON
from game.ui.screens.duel.resume import scene_for
from game.ui.shell.app import App
from game.ui.shell.scene import Scene
from game.ui.widgets import Run, Text, Ui, centred, columns, cut_bottom, cut_top, inset, theme

_TABLE = (0.5, 3, 1, 1, 1)


class StandingsScene(Scene):
    def __init__(self, app: App, path: Path) -> None:
        super().__init__(app)
        self.path = path
        self.tournament = tournament.FORMAT.read(path)

    def resume(self) -> None:
        try:
            self.tournament = tournament.FORMAT.read(self.path)
        except AtBayError as error:
            self.app.toast(str(error), bad=True)

    def _play(self) -> None:
        """The next match, from where it was left if it has been begun."""
        shown, self.tournament = self.tournament, tournament.FORMAT.read(self.path)
        if shown != self.tournament:
            self.app.toast("Another window has played on. These are the standings now.")
            return
        terms = shown.next_terms(self.path)
        self.app.push(scene_for(self.app, Match.saved_with(terms) or Match(terms)))

    def draw(self, ui: Ui) -> None:
        held = self.tournament
        body, coming = ui.page(held.kind.capitalize(), terms_text(held.terms)), held.next
        button = centred(cut_bottom(body, 48, 10), 320, 48)
        headline: Text = progress_text(held)
        if coming:
            red, blue = (Run(name, theme.SIDES[side]) for side, name in zip(SIDES, coming.players, strict=True))
            headline = ["Next: ", red, " against ", blue]
        ui.label(cut_top(body, 60, 10), headline, 38, theme.GOLD, title=True, align="centre", terms=False)
        table, fixtures = columns(body, (1, 1.2), 16)
        self._table(ui, ui.panel(table, "Standings"))
        with ui.scroll(ui.panel(fixtures, "Matches"), "fixtures") as rows:
            for each in held.fixtures:
                _draw_fixture(ui, cut_top(rows, 38, 2), each, each == coming)
        if ui.button(button, "Play" if coming else "Done", primary=True, size=theme.LARGE, key=GO_ON, autofocus=True):
            (self._play if coming else self.app.pop)()

    def _table(self, ui: Ui, room: Rect) -> None:
        champions = self.tournament.champions
        _draw_row(ui, cut_top(room, 24, 4), ("", "", "Won", "Lost", "Bouts"), theme.SMALL, theme.MUTED)
        for place, row in enumerate(sorted(self.tournament.table, key=lambda row: row.name not in champions), 1):
            out = self.tournament.kind == "knockout" and row.lost
            colour = theme.GOLD if row.name in champions else theme.MUTED if out else theme.TEXT
            cells = str(place), row.name, str(row.won), str(row.lost), signed(row.bouts)
            _draw_row(ui, cut_top(room, 40), cells, 22, colour)


def _draw_row(ui: Ui, row: Rect, texts: tuple[str, ...], size: int, colour: theme.Colour) -> None:
    for index, (text, cell) in enumerate(zip(texts, columns(row, _TABLE), strict=True)):
        ui.label(cell, text, size, colour, bold=index == 1, align="right" if index > 1 else "left", terms=False)


def _draw_fixture(ui: Ui, row: Rect, fixture: Fixture, coming: bool) -> None:
    if coming:
        ui.box(row, theme.RAISED, theme.GOLD)
    stage, red, middle, blue = columns(inset(row, 10, 0), (1.2, 2, 1.1, 2))
    ui.label(stage, fixture.stage, theme.SMALL, theme.MUTED, terms=False)
    score = fixture.score
    words = "against" if not score else "conceded" if score.conceded else "{}–{}".format(*score.bouts)
    ui.label(middle, words, 17, theme.TEXT if score else theme.MUTED, align="centre", terms=False)
    for name, cell, align in zip(fixture.players, (red, blue), ("right", "left"), strict=True):
        won = bool(name) and name == fixture.winner
        ui.label(cell, name or "…", 18, theme.GOLD if won else theme.TEXT, bold=won, align=align, terms=False)


def progress_text(held: Tournament) -> str:
    if champions := held.champions:
        return f"{listed(champions)} {noun_for(len(champions), 'wins', 'share')} the tournament"
    return f"{len(held.scores)} of {len(held.fixtures)} matches played"


def terms_text(terms: MatchTerms) -> str:
    parts = [
        terms.arenas[0].name if len(terms.arenas) == 1 else "Another arena for each bout",
        f"best of {terms.best_of}",
        "open draft" if terms.draft else "hidden rack",
        "even fights" if terms.handicap else "",
        f"{terms.clock} seconds a turn" if terms.clock else "",
    ]
    return ", ".join(filter(None, parts))
