"""The record of each rivalry: matches, streaks, favourite kits and habits."""

from pygame import Rect

from game.files import rivalries, storage
from game.files.rivalries import PlayedMatch, Rivalry
from game.modes.duel.rivalry import PlayerRecord, record_of, standing
from game.rules.level import SIDES
from game.rules.orders import ACTION_NAMES
from game.text.chances import percent
from game.text.numbers import plural
from game.ui.shell.app import App
from game.ui.shell.scene import Scene
from game.ui.widgets import Ui, columns, cut_bottom, cut_left, cut_right, cut_top, inset, theme

_MATCHES_SHOWN = 4
_KITS_SHOWN = 3
_HABITS_SHOWN = 4


class RecordsScene(Scene):
    def __init__(self, app: App, shown: Rivalry | None = None) -> None:
        super().__init__(app)
        self.rivalries, self.problems = rivalries.listing()
        self.index = self.rivalries.index(shown) if shown in self.rivalries else 0

    def enter(self) -> None:
        for problem in self.problems:
            self.app.toast(problem, bad=True)

    def draw(self, ui: Ui) -> None:
        body = ui.page("Records", "Every match between two named players.")
        if not self.rivalries:
            text = "No record yet. Give your names before a duel, and each match that you finish is kept here."
            ui.paragraph(ui.panel(body), text, theme.LARGE, theme.MUTED, terms=False)
            return
        left = cut_left(body, 340, 16)
        forget = cut_bottom(left, theme.ROW, 10)
        picked, _ = ui.listbox(
            left, "rivalries", self.rivalries, self.index, _title, caption=_caption, row_height=52, autofocus=True
        )
        self.index = picked or 0
        rivalry = self.rivalries[self.index]
        ui.label(cut_top(body, 36, 8), standing(rivalry), 24, theme.GOLD, title=True, align="centre", terms=False)
        latest = ui.panel(cut_bottom(body, 156, 10), "Last matches")
        for match in reversed(rivalry.matches[-_MATCHES_SHOWN:]):
            row = cut_top(latest, 24)
            ui.label(cut_right(row, 110), match.day, theme.SMALL, theme.MUTED, align="right", terms=False)
            ui.label(row, _result(match), terms=False)
        for side, name, panel in zip(SIDES, rivalry.names, columns(body, 2, 10), strict=True):
            _draw_player(ui, ui.panel(panel), record_of(rivalry, name), theme.SIDES[side])
        if ui.button(forget, "Delete this record", danger=True):
            text = f"The record of {_title(rivalry)} will be gone for good."
            self.app.ask("Delete this record?", text, [("Keep it", None), ("Delete", lambda: self._delete(rivalry))])

    def _delete(self, rivalry: Rivalry) -> None:
        storage.remove(rivalries.path_of(rivalry.names))
        self.rivalries, self.index = rivalries.listing()[0], 0


def _draw_player(ui: Ui, room: Rect, record: PlayerRecord, colour: theme.Colour) -> None:
    ui.label(cut_top(room, 32), record.name, 26, colour, bold=True, terms=False)
    won = f"Won {plural(record.matches, 'match', 'matches')} and {plural(record.bouts, 'bout')}"
    ui.label(cut_top(room, 24, 10), f"{won} · best streak {record.best_streak}", terms=False)
    ui.heading(cut_top(room, 20, 4), "Favourite kits")
    kits = cut_top(room, 24 * _KITS_SHOWN, 10)
    for kit, bouts in record.kits[:_KITS_SHOWN]:
        row = cut_top(kits, 24)
        ui.label(cut_right(row, 80), plural(bouts, "bout"), theme.SMALL, theme.MUTED, align="right", terms=False)
        ui.label(row, kit, terms=False)
    ui.heading(cut_top(room, 20, 4), "Habits", tip="This player's share of each order, of those given in reach.")
    for action, share in record.habits[:_HABITS_SHOWN]:
        row = cut_top(room, 26)
        ui.label(cut_left(row, 110), ACTION_NAMES[action])
        ui.label(cut_right(row, 50, 6), percent(share), align="right")
        ui.progress(inset(row, 0, 7), share, colour)


def _title(rivalry: Rivalry) -> str:
    return " and ".join(rivalry.names)


def _caption(rivalry: Rivalry) -> str:
    return f"{plural(len(rivalry.matches), 'match', 'matches')} · {rivalry.matches[-1].day}"


def _result(match: PlayedMatch) -> str:
    first, second = sorted(match.players, key=lambda each: each.name != match.winner)
    score = f"{first.bouts}–{second.bouts}"
    if match.conceded:
        return f"{first.name} won: {second.name} conceded at {score}"
    return f"{first.name} won {score}" if match.winner else f"Drawn {score}"
