"""What has happened so far: the last round's summary over the board, and the full log behind it."""

from collections.abc import Collection, Mapping, Sequence

from pygame import Rect

from game.battle import Round
from game.errors import printable
from game.modes.battle.halts import halts_text
from game.rules.events import Announced
from game.rules.level import Level
from game.text.narration import Beat, beats_of
from game.text.sentences import throw_sum
from game.text.summary import falls_summary, round_summary
from game.ui.parts.dialogs import card
from game.ui.screens.battle import keys
from game.ui.screens.battle.round_log import coloured, draw_bullet, with_names
from game.ui.shell.app import App
from game.ui.shell.scene import Scene
from game.ui.widgets import Run, Ui, centred, cut_left, cut_right, cut_top, inset, theme

_WIDEST = 620
_BUTTON = 74
_MOST_SAID = 140  # letters of a level's messages; the log has the rest


class Summary:
    """The last round in a line or two, with the button and key of the full log."""

    def __init__(
        self, level: Level, rounds: Sequence[Round], names: Mapping[str, str], sent: Collection[str] = ()
    ) -> None:
        """It tells if the march of any of `sent` was cut short."""
        self.level, self.rounds, self.names = level, rounds, names
        self.text: list[Run] = []
        self.rim = theme.LINE
        for fought in rounds[-1:]:
            self.text = [Run("Last round: ", theme.MUTED), *summary_runs(level, fought, names)]
            if halts := halts_text(level, fought, sent, names):
                self.text.append(Run(f" {halts}", theme.WARN))
            if said := " ".join(printable(event.message) for event in fought.events if isinstance(event, Announced)):
                said = said if len(said) <= _MOST_SAID else said[:_MOST_SAID].rstrip() + "…"
                self.text.append(Run(f" {said}", theme.GOLD))
            self.rim = theme.BAD if falls_summary(fought, names) else theme.LINE

    def draw(self, ui: Ui, board: Rect) -> Rect:
        """In the top right corner of `board`. Returns the rectangle that it took: none before the first round."""
        if not self.text:
            return Rect(board.topright, (0, 0))
        width = min(ui.text_width(self.text, 15) + 6, min(_WIDEST, board.w - 16) - _BUTTON - 24)
        height = ui.paragraph_height(self.text, width, 15, terms=False)
        box = Rect(0, board.y + 8, width + _BUTTON + 24, max(34, height + 12))
        box.right = board.right - 8
        ui.block(box)
        ui.box(box, theme.INK, self.rim)
        ui.paragraph(Rect(box.x + 12, box.centery - height // 2, width, height), self.text, 15, terms=False)
        log_button(
            ui, Rect(box.right - _BUTTON - 4, box.centery - 13, _BUTTON, 26), self.level, self.rounds, self.names
        )
        return box


def log_button(ui: Ui, rect: Rect, level: Level, rounds: Sequence[Round], names: Mapping[str, str]) -> None:
    cap = ui.keys.cap(keys.LOG)
    pressed = ui.button(rect, f"Log  {cap}", id="Log", size=14, tip="Every round so far, with its dice.")
    if pressed | ui.pressed(keys.LOG):
        ui.app.push(LogScene(ui.app, level, rounds, names))


def summary_runs(level: Level, fought: Round, names: Mapping[str, str]) -> list[Run]:
    text = round_summary(fought, names)
    present = dict.fromkeys(man.id for state in (fought.before, fought.after) for man in state.fighters)
    return with_names(level, text, [id_ for id_ in present if names[id_] in text], names)


class LogScene(Scene):
    """The rounds, latest first, beside every exchange of the chosen one."""

    overlay = True

    def __init__(self, app: App, level: Level, rounds: Sequence[Round], names: Mapping[str, str]) -> None:
        super().__init__(app)
        self.level, self.rounds, self.names = level, rounds[::-1], names
        self.chosen = 0
        self._beats: dict[int, list[Beat]] = {}

    def draw(self, ui: Ui) -> None:
        inside = card(ui, centred(ui.rect, 1060, 640))
        head = cut_top(inside, 36, 12)
        if ui.button(cut_right(head, 110), "Close", hint="Esc", size=15) | ui.pressed(keys.LOG):
            self.back()
        ui.label(head, "The log", 24, theme.GOLD, title=True, terms=False)
        chosen, _ = ui.listbox(
            cut_left(inside, 300, 24),
            "rounds",
            self.rounds,
            self.chosen,
            lambda fought: f"Round {fought.before.round}",
            caption=lambda fought: round_summary(fought, self.names),
            row_height=48,
            autofocus=True,
        )
        self.chosen = chosen or 0
        fought = self.rounds[self.chosen]
        if self.chosen not in self._beats:
            self._beats[self.chosen] = beats_of(self.level, fought, self.names)
        with ui.scroll(inset(inside, 0, 2), f"round {fought.before.round}") as inner:
            cut_top(inner, ui.paragraph(inner, summary_runs(self.level, fought, self.names), 19, terms=False), 14)
            for beat in self._beats[self.chosen]:
                self._draw_beat(ui, inner, beat)

    def _draw_beat(self, ui: Ui, inner: Rect, beat: Beat) -> None:
        draw_bullet(ui, inner, beat)
        room = Rect(inner.x + 16, inner.y, inner.w - 16, inner.h)
        cut_top(room, ui.paragraph(room, coloured(self.level, beat, self.names), terms=False), 1)
        for throw in (beat.test.first, beat.test.second) if beat.test else ():
            ui.label(cut_top(room, 18), throw_sum(throw, self.names), 13, theme.MUTED, terms=False)
        cut_top(inner, room.y - inner.y, 10)
