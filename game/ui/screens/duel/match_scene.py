"""What the screens of a match share: the score, the pause, and saving the match."""

from functools import partial

from pygame import Rect

from game.errors import AtBayError
from game.files.fighters import NamedKit
from game.modes.duel.arenas import armed
from game.modes.duel.match import Match
from game.rules.level import SIDES, Level, Side
from game.rules.ruleset import Ruleset
from game.ui.board import pictures
from game.ui.board.faces import Face, faces_of
from game.ui.parts.dialogs import Answer
from game.ui.screens.duel.devices import Devices
from game.ui.screens.duel.keys import PAUSE
from game.ui.screens.duel.pause import PauseMenu
from game.ui.screens.duel.scoreboard import draw_wins
from game.ui.shell import routes
from game.ui.shell.app import App
from game.ui.shell.jobs import Answers
from game.ui.shell.scene import Scene
from game.ui.widgets import Ui, centred, cut_left, cut_right, cut_top, inset, theme


class MatchScene(Scene):
    def __init__(self, app: App, match: Match, devices: Devices | None = None) -> None:
        super().__init__(app)
        self.match = match
        self.devices = devices or Devices(app, match.humans)
        self.answers = Answers(app.workers)
        match_point = match.wins_needed > 1 and match.wins_needed - 1 in map(match.wins, SIDES)
        self.bout_label = f"Bout {len(match.outcomes) + 1}{', match point' if match_point else ''}"

    @property
    def ruleset(self) -> Ruleset:
        return self.match.arena.rules

    @property
    def place(self) -> Level:
        return self.match.arena

    def faces(self, red: NamedKit, blue: NamedKit) -> dict[Side, Face]:
        """As the two look in a bout with these kits."""
        level = armed(self.match.arena, red, blue, self.match.names)
        return {level.roster[id_].side: face for id_, face in faces_of(level).items()}

    def update(self, dt: float) -> None:
        self.answers.sweep()
        if error := self.match.take_save_error():
            self.app.toast(error, bad=True)

    def leave(self) -> None:
        self.answers.close()

    def closing(self) -> bool:
        self.rescue()
        return True

    def rescue(self) -> str | None:
        path = self.match.save()
        if self.match.failure and not self.match.over:
            raise AtBayError(self.match.failure)
        return f"The duel is saved in {path}, and Continue resumes it." if path else None

    def back(self) -> None:
        self.pause()

    def pause(self) -> None:
        """Before a match has begun, and once it is over, there is nothing to keep: it leaves at once."""
        match = self.match
        if match.over or not (match.bout or match.outcomes):
            self.app.pop()
        else:
            self.app.push(PauseMenu(self.app, match, self.devices, self.pause_buttons()))

    def pause_buttons(self) -> list[Answer]:
        """What this screen adds to the pause menu."""
        return [("Concede…", self._ask_who_concedes)]

    def _ask_who_concedes(self) -> None:
        answers = [(f"{self.match.name(side)} concedes", partial(self._concede, side)) for side in self.match.humans]
        self.app.ask("Concede the match?", "It counts as a win for the other.", [("Fight on", None), *answers])

    def _concede(self, side: Side) -> None:
        self.match.concede(side)
        routes.next_bout(self.app, self.match, self.devices)

    def frame(self, ui: Ui, title: str, subtitle: str) -> Rect:
        """The backdrop and the score. Returns the room left."""
        room = ui.rect
        ui.backdrop()
        bar = cut_top(room, 56)
        ui.fill(bar, theme.INK)
        ui.line(bar.bottomleft, bar.bottomright, theme.mix(theme.GOLD, theme.INK, 0.6))
        bar = inset(bar, 12, 0)
        menu = centred(cut_left(bar, 96), 96, theme.ROW)
        if ui.button(menu, "Menu", icon="pause", align="left", tip="Esc, or a gamepad's Start") or ui.pressed(PAUSE):
            self.back()
        ui.label(cut_right(bar, 96), f"Best of {self.match.terms.best_of}", theme.SMALL, theme.MUTED, align="right")
        middle = centred(bar, 420, bar.h)
        ui.label(Rect(middle.x, 3, middle.w, 30), title, 23, theme.GOLD, title=True, align="centre", terms=False)
        ui.label(Rect(middle.x, 32, middle.w, 20), subtitle, theme.SMALL, theme.MUTED, align="centre")
        for side, x in zip(SIDES, (middle.x - 280, middle.right + 10), strict=True):
            self._score(ui, Rect(x, bar.y, 270, bar.h), side)
        return inset(room, 12, 10)

    def _score(self, ui: Ui, room: Rect, side: Side) -> None:
        cut, colour = cut_right if side == "red" else cut_left, theme.SIDES[side]
        draw_wins(ui, room, side, self.match.name(side), self.match.wins(side), self.match.wins_needed)
        cut(room, 8)
        ui.image(pictures.side_emblem(side, round(26 * ui.scale)), cut(room, 30, 6))
        ui.label(
            room, self.match.name(side), 22, colour, bold=True, align="right" if side == "red" else "left", terms=False
        )


def choice_badge(ui: Ui, rect: Rect, side: Side, text: str, chosen: bool, countdown: float = 0) -> None:
    """Hollow until the player has chosen, then solid, with the countdown as a bar along its lower edge."""
    colour = theme.SIDES[side]
    ui.box(rect, colour if chosen else theme.SUNKEN, colour if chosen else theme.LINE, sheen=0.1 if chosen else 0)
    inside = inset(rect, 10, 0)
    if chosen:
        ui.icon(centred(cut_left(inside, 18, 4), 18, 18), "check", theme.INK)
    ui.label(inside, text, theme.BODY, theme.INK if chosen else theme.MUTED, bold=True, align="centre", terms=False)
    if countdown:
        ui.box(Rect(rect.x + 4, rect.bottom - 6, (rect.w - 8) * (1 - countdown), 3), theme.INK, radius=1.5)
        ui.animate()
