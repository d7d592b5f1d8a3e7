"""The live panel under the map: who wins, for how long the defence stands, and where the fighting is."""

from collections.abc import Iterator
from dataclasses import replace

from pygame import Rect

from game.ai.commanders import COMMANDERS
from game.editor.live_simulation import LiveSimulation
from game.lab.batch import Batch
from game.lab.stats import Tally
from game.lab.warnings import LabWarning, warnings_of
from game.rules.level import SIDES, Level, Side
from game.rules.terrain import Tile
from game.text.chances import percent
from game.ui.board import marks
from game.ui.screens.editor import keys
from game.ui.screens.editor.results import ReplayOpener, draw_curve, draw_wins
from game.ui.widgets import Ui, columns, cut_left, cut_right, cut_top, inset, theme

HEIGHT = 166
_HEAT_MAPS = {
    "Off": "No heat map.",
    "Fights": "Where fighters stand while they are engaged.",
    "Falls": "Where fighters fall.",
}
_SIDE_FILTERS: tuple[Side | None, ...] = (None, *SIDES)


class LivePanel:
    def __init__(self, live: LiveSimulation, replays: ReplayOpener) -> None:
        self.live, self.replays = live, replays
        self.heat = "Off"
        self.side_filter: Side | None = None
        self._heat_maps: tuple[Tally | None, object, list[marks.Mark]] = None, None, []

    def heat_marks(self) -> list[marks.Mark]:
        tally, choice = self.live.tally, (self.heat, self.side_filter)
        if tally is not self._heat_maps[0] or choice != self._heat_maps[1]:
            self._heat_maps = tally, choice, list(self._heat(tally))
        return self._heat_maps[2]

    def heat_note(self, tile: Tile | None) -> str:
        """The heat map's values for one tile, as a sentence."""
        tally, falls = self.live.tally, self.heat == "Falls"
        if self.heat == "Off" or tile is None or not tally.battles:
            return ""
        counts = tally.fell if falls else tally.fought
        means = ", ".join(f"{side} {counts.get((side, tile), 0) / tally.battles:.2f}" for side in SIDES)
        return f"{'Falls' if falls else 'Rounds fought'} here in each battle: {means}."

    def _heat(self, tally: Tally) -> Iterator[marks.Mark]:
        for side in (self.side_filter,) if self.side_filter else SIDES:
            if self.heat != "Off" and (values := tally.heat(side, falls=self.heat == "Falls")):
                yield marks.Heat(values, marks.RED if side == "red" else marks.BLUE)

    def draw(self, ui: Ui, rect: Rect, level: Level) -> bool:
        """Returns True if "Show the faults" was clicked."""
        ui.block(rect)
        ui.fill(rect, theme.PANEL)
        inner = inset(rect, 12, 8)
        controls = cut_right(inner, 196, 14)
        asked = False
        if self.live.runner:
            wins, curve = columns(inner, 2, 16)
            wins.w = min(wins.w, 400)
            curve.update(wins.right + 16, curve.y, inner.right - wins.right - 16, curve.h)
            self._wins(ui, wins, level)
            draw_curve(ui, curve, level, self.live.tally)
        else:
            asked = self._not_ready(ui, inner)
        self._controls(ui, controls)
        return asked

    def _wins(self, ui: Ui, rect: Rect, level: Level) -> None:
        live, runner, tally = self.live, self.live.runner, self.live.tally
        assert runner is not None
        head = cut_top(rect, 22, 3)
        tip = "Go on fighting" if live.paused else "Pause the battles"
        icon = "play" if live.paused else "pause"
        if ui.button(cut_right(head, 26, 4), "", id="pause", icon=icon, flat=True, size=10, tip=tip):
            live.paused = not live.paused
        count = f"{tally.battles:,} battles" if runner.done else f"{tally.battles:,} of {runner.total:,} battles"
        title = "Fetching a battle" if self.replays.job else f"Paused at {count}" if live.paused else count
        ui.heading(head, title, tip="After each change, the AI fights the level over and over in the background.")
        for side in SIDES:
            if (seed := draw_wins(ui, cut_top(rect, 46, 5), level, side, tally, live.before)) is not None:
                self.replays.open(replace(runner.batches[0], level=level), seed)
        if warnings := warnings_of(level, tally):
            self._warnings(ui, rect, warnings, replace(runner.batches[0], level=level))
        if tally.battles:
            drawn, timed_out = (percent(count / tally.battles) for count in (tally.draws, tally.timeouts))
            mean = f"mean {tally.mean_rounds:.0f} rounds"
            text = f"{drawn} drawn · {timed_out} reach round {level.last_round} · {mean}"
            if ui.text_width(text, 13) <= rect.w:
                ui.label(rect, text, 13, theme.MUTED, terms=False)
            else:  # a warning has taken part of the row
                ui.label(rect, mean, 13, theme.MUTED, terms=False, tip=text)

    def _warnings(self, ui: Ui, rect: Rect, warnings: list[LabWarning], batch: Batch) -> None:
        """Takes a button's width from the right of `rect`. The gravest warning is named, and a click shows it."""
        first, more = warnings[0], f" +{len(warnings) - 1}" if warnings[1:] else ""
        label = f"{first.headline}{more}"
        tip = " ".join([first.text, f"Click to watch one (seed {first.seed}).", *(each.text for each in warnings[1:])])
        place = cut_right(rect, ui.text_width(label, 13) + 40, 6)
        if ui.button(place, label, id="lab warning", icon="play", size=13, danger=True, tip=tip):
            self.replays.open(batch, first.seed)

    def _not_ready(self, ui: Ui, rect: Rect) -> bool:
        ui.heading(cut_top(rect, 22, 6), "Not ready to be fought", theme.WARN)
        causes = [fault.cause for fault in self.live.faults[:3]] or [self.live.error]
        for cause in causes:
            ui.label(cut_top(rect, 24), f"{cause[:1].upper()}{cause[1:]}.", 15, terms=False)
        cut_top(rect, 8)
        return bool(self.live.faults) and ui.button(cut_left(cut_top(rect, 30), 150), "Show the faults", size=14)

    def _controls(self, ui: Ui, rect: Rect) -> None:
        heats, commanders = list(_HEAT_MAPS), self.live.commanders
        ui.heading(cut_top(rect, 22, 2), "Heat map", tip=f"Key: {ui.keys.cap(keys.HEAT)}")
        if ui.pressed(keys.HEAT):
            self.heat = heats[(heats.index(self.heat) + 1) % len(heats)]
        self.heat = ui.choice(cut_top(rect, 30, 4), "heat", heats, self.heat, tips=_HEAT_MAPS.get, size=14)
        place, tip = cut_top(rect, 30, 4), "Whose heat map is shown."
        side_filter = ui.choice(
            place, "whose heat", _SIDE_FILTERS, self.side_filter, lambda s: (s or "both").title(), tip=tip, size=14
        )
        if side_filter != self.side_filter:
            self.side_filter, self.heat = side_filter, "Fights" if self.heat == "Off" else self.heat
        for side, place in zip(SIDES, columns(rect, 2, 4), strict=True):
            tip = (
                f"Who commands {side} in these battles. Autopilot stands in for a player who only presses Fight, "
                "and Reader for one who answers what the screen shows."
            )
            ui.label(cut_top(place, 22, 2), f"{side.upper()}'S AI", 13, theme.SIDES[side], bold=True, terms=False)
            place, chosen = cut_top(place, 30), commanders[side]
            commanders[side] = ui.dropdown(place, f"{side} ai", COMMANDERS, chosen, str.capitalize, tip=tip)
