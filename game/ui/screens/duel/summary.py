"""A finished match, bout by bout, and what it did to the players' record."""

from pygame import Rect

from game.files import replays, rivalries, storage
from game.modes.duel import tournament
from game.modes.duel.match import Match
from game.modes.duel.rivalry import standing
from game.rules.level import OTHER, SIDES
from game.text.numbers import plural
from game.ui.parts.kit_cards import kit_row
from game.ui.parts.opening import open_record
from game.ui.screens.battle.replay import ReplayScene
from game.ui.screens.duel.devices import Devices
from game.ui.screens.duel.keys import GO_ON
from game.ui.screens.duel.match_scene import MatchScene
from game.ui.screens.duel.records import RecordsScene
from game.ui.shell import routes
from game.ui.shell.app import App
from game.ui.widgets import Ui, centred, columns, cut_bottom, cut_top, theme


class SummaryScene(MatchScene):
    def __init__(self, app: App, match: Match, devices: Devices | None = None) -> None:
        super().__init__(app, match, devices)
        self.rivalry = rivalries.find(match.names.values()) if match.terms.named else None

    def back(self) -> None:
        if self.match.terms.tournament:
            routes.back_to_tournament(self.app, tournament.path_of(self.match.terms))
        else:
            self.app.pop()

    def draw(self, ui: Ui) -> None:
        match, winner = self.match, self.match.winner
        room = self.frame(ui, "The match", plural(len(match.outcomes), "bout"))
        room = centred(room, min(room.w, 1040), room.h)
        self._buttons(ui, cut_bottom(room, 46, 10))
        if winner and match.conceded:
            headline = f"{match.name(winner)} wins: {match.name(match.conceded)} concedes"
        elif winner:
            headline = f"{match.name(winner)} wins {match.wins(winner)}–{match.wins(OTHER[winner])}"
        else:
            headline = f"Drawn {match.wins('red')}–{match.wins('blue')}"
        colour = theme.SIDES[winner] if winner else theme.GOLD
        ui.label(cut_top(room, 64), headline, 42, colour, title=True, align="centre", terms=False)
        record = "" if match.terms.named else "Give your names before a match, and the game keeps your record."
        record = standing(self.rivalry) if self.rivalry else record
        ui.label(cut_top(room, 28, 12), record, 19, align="centre", terms=False)
        room = ui.panel(room)
        if not match.outcomes:
            ui.label(room, "No bout was finished.", theme.LARGE, theme.MUTED, align="centre")
            return
        height = max(76, min(120, room.h // len(match.outcomes) - 8))
        with ui.scroll(room, "bouts") as rows:
            for number in range(len(match.outcomes)):
                self._bout(ui, cut_top(rows, height, 8), number)

    def _bout(self, ui: Ui, row: Rect, number: int) -> None:
        match, outcome = self.match, self.match.outcomes[number]
        arena = match.terms.arenas[number % len(match.terms.arenas)]
        place, red, result, blue, watch = columns(row, (1.5, 3, 2, 3, 1.1), 12)
        place, result = centred(place, place.w, 46), centred(result, result.w, 46)
        ui.label(cut_top(place, 26), f"Bout {number + 1}", 18, bold=True, terms=False)
        ui.label(place, arena.name, theme.SMALL, theme.MUTED, terms=False)
        kits = [match.terms.rack[pick] for pick in outcome.picks]
        faces = self.faces(*kits)
        for side, cell, each in zip(SIDES, (red, blue), kits, strict=True):
            kit_row(ui, cell, arena.rules, each, side, faces[side])
        words = f"{match.name(outcome.winner)} won" if outcome.winner else "Drawn"
        colour = theme.SIDES[outcome.winner] if outcome.winner else theme.MUTED
        ui.label(cut_top(result, 26), words, theme.LARGE, colour, bold=True, align="centre", terms=False)
        ui.label(result, f"in {plural(outcome.rounds, 'round')}", theme.SMALL, theme.MUTED, align="centre", terms=False)
        why_not = None if outcome.replay else "This bout's replay is under Saves and replays, if it was saved."
        if ui.button(centred(watch, watch.w, theme.ROW), "Replay", id=f"replay {number + 1}", disabled=why_not):
            self._watch(outcome.replay)

    def _watch(self, name: str) -> None:
        path = storage.folder("replays") / name
        open_record(self.app, path, lambda: self.app.push(ReplayScene(self.app, replays.read(path))))

    def _buttons(self, ui: Ui, row: Rect) -> None:
        leave, record, go_on = columns(centred(row, 700, row.h), (1, 1.2, 1.6), 12)
        if self.match.terms.tournament:
            label, action = "Standings", self.back
        else:
            label, action = "Rematch", lambda: routes.next_bout(self.app, self.match.rematch(), self.devices)
        if ui.button(leave, "Leave"):
            self.app.pop()
        if ui.button(record, "Your record", disabled=None if self.rivalry else "This match is on no record."):
            self.app.push(RecordsScene(self.app, self.rivalry))
        key = None if ui.input.focus_visible and ui.input.focused != label else GO_ON
        if ui.button(go_on, label, primary=True, size=theme.LARGE, key=key, autofocus=True):
            action()
