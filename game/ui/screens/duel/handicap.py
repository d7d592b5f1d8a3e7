"""The handicap of a bout: a worker finds it, and both players see it before they fight."""

from collections.abc import Mapping

from pygame import Event

from game.modes.duel.arenas import ground_of
from game.modes.duel.match import Match
from game.odds.handicap import find_handicap
from game.rules.level import SIDES, Side
from game.text.chances import percent
from game.text.handicaps import handicap_text
from game.ui.parts.kit_cards import portrait
from game.ui.screens.duel.bout import BoutScene
from game.ui.screens.duel.devices import Devices
from game.ui.screens.duel.keys import GO_ON
from game.ui.screens.duel.match_scene import MatchScene
from game.ui.shell.app import App
from game.ui.shell.scene import Scene
from game.ui.widgets import Ui, centred, columns, cut_bottom, cut_top, theme


def opening_scene(
    app: App, match: Match, devices: Devices | None, picks: Mapping[Side, int], dealt: Mapping[Side, str] | None = None
) -> Scene:
    """What follows the picks: the handicap if the match has one, and otherwise the bout, which this begins."""
    if match.terms.handicap:
        return HandicapScene(app, match, devices, picks, dealt)
    match.begin(picks)
    return BoutScene(app, match, devices, dealt)


class HandicapScene(MatchScene):
    def __init__(
        self,
        app: App,
        match: Match,
        devices: Devices | None,
        picks: Mapping[Side, int],
        dealt: Mapping[Side, str] | None,
    ) -> None:
        super().__init__(app, match, devices)
        self.picks, self.dealt = picks, dealt
        self.fighters = [match.terms.rack[place] for place in match.deal(picks)]
        self.kits = self.fighters[0].kit, self.fighters[1].kit
        request = self.ruleset, self.kits, ground_of(match.arena), match.terms.handicap
        self._job = app.workers.submit("handicap", find_handicap, *request, urgent=True)

    def leave(self) -> None:
        super().leave()
        self._job.drop()

    def handle(self, event: Event) -> bool:
        """Any player's order key goes on, so that hands need not move."""
        if not self.devices.press(event):
            return False
        if self._job.done and not getattr(event, "repeat", False):
            self._fight()
        return True

    def _fight(self) -> None:
        if not self.match.bout:
            self.match.begin(self.picks, self._job.value)
            self.app.replace(BoutScene(self.app, self.match, self.devices, self.dealt))

    def draw(self, ui: Ui) -> None:
        room = self.frame(ui, "The handicap", self.bout_label)
        room, found = centred(room, min(room.w, 900), min(room.h, 600)), self._job.value
        button = centred(cut_bottom(room, 48, 10), 260, 48)
        if not self._job.done:
            note = "Working out the handicap…"
            ui.animate()
        elif found is None:
            note = f"This bout has no handicap: {self._job.error}"
        else:
            note = "The chances are with best play." if found.reached else "No handicap comes nearer than this."
        ui.paragraph(cut_bottom(room, 44, 10), note, 17, theme.MUTED, align="centre", terms=False)
        for seat, (side, panel) in enumerate(zip(SIDES, columns(room, 2, 16), strict=True)):
            stand, colour = ui.panel(panel), theme.SIDES[side]
            ui.label(cut_top(stand, 34), self.match.name(side), 26, colour, bold=True, align="centre", terms=False)
            ui.label(cut_top(stand, 24, 6), self.fighters[seat].title, 17, theme.MUTED, align="centre", terms=False)
            chance, change = cut_bottom(stand, 30), cut_bottom(stand, 44, 6)
            portrait(ui, stand, self.ruleset, self.kits[seat], side, self.faces(*self.fighters)[side])
            if found:
                health, attack = found.changes(self.ruleset, self.kits)
                words, odds = handicap_text(health[seat], attack[seat]), found.odds.flipped() if seat else found.odds
                ui.label(change, words, 28, theme.GOLD, bold=True, align="centre", terms=False)
                ui.label(chance, f"{percent(odds.chance)} to win", theme.LARGE, colour, align="centre", terms=False)
        if ui.button(button, "Fight", primary=True, size=theme.LARGE, key=GO_ON, disabled=not self._job.done):
            self._fight()
