"""The balance screen: the single changes that would help a side, and the pinned versions side by side."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Literal

from pygame import Rect

from game.ai.commanders import CommanderName
from game.editor.kept_advice import KeptAdvice
from game.editor.live_simulation import BATTLES, MASTER_BATTLES, worker_limit
from game.editor.state import EditorState
from game.editor.versions import Pin, Versions
from game.errors import AtBayError
from game.lab.advice import Advice, Suggestion
from game.lab.batch import Batch
from game.lab.comparison import Comparison
from game.lab.report.answers import points
from game.lab.report.tables import rate_text
from game.lab.search import Search, Trial
from game.rules.level import SIDES, Level, Side
from game.rules.terrain import Tile
from game.rules.winning import defending_side
from game.text.chances import percent
from game.ui.board import pictures
from game.ui.screens.editor import forms
from game.ui.shell.app import App
from game.ui.shell.scene import Scene
from game.ui.widgets import Ui, columns, cut_bottom, cut_left, cut_right, cut_top, theme

Page = Literal["Advice", "Versions"]
_PAGES: tuple[Page, ...] = ("Advice", "Versions")
_REFRESH_SECONDS = 0.5
_GAIN_COLOUR = 60, 230, 130
_DIFFERENCE_COLOUR = 190, 90, 255, 130
_LEAST_FULL_SHADE = 0.1


class BalanceScene(Scene):
    def __init__(
        self,
        app: App,
        state: EditorState,
        versions: Versions,
        kept: KeptAdvice,
        commanders: Mapping[Side, CommanderName],
    ) -> None:
        super().__init__(app)
        self.state, self.versions, self.kept, self.commanders = state, versions, kept, commanders
        self.page: Page = "Advice"
        self.side: Side = defending_side(state.level) or "red"
        self.search: Search | None = None
        self.error = ""
        self.suggestions: list[Suggestion] = []
        self._heat: dict[Tile, float] = {}
        self._differences: dict[Trial, list[Tile]] = {}
        self._refresh_in = 0.0
        self._start()

    def _start(self) -> None:
        self.leave()
        self.error, self.suggestions, self._heat = "", [], {}
        red, blue = self.commanders["red"], self.commanders["blue"]
        if self.page == "Advice":
            self.search = self.kept.of(Batch(self.state.level, red, blue), self.side)
            self._refresh(self.search)
        else:
            batches = [
                Batch(level, red, blue) for level in (self.state.level, *(pin.level for pin in self.versions.pins))
            ]
            self.search = Comparison(batches, MASTER_BATTLES if "master" in (red, blue) else BATTLES)
            self._differences = {trial: self.search.differing_tiles(trial) for trial in self.search.trials}

    def leave(self) -> None:
        if isinstance(self.search, Comparison):
            self.search.stop()

    def _refresh(self, advice: Advice) -> None:
        self.suggestions, self._heat, self._refresh_in = advice.suggestions, advice.heat(), _REFRESH_SECONDS

    def update(self, dt: float) -> None:
        search = self.search
        if not search or search.complete or self.error:
            return
        lanes = worker_limit(self.app.workers, (), spare_worker="master" in self.commanders.values())
        try:
            search.poll(self.app.workers, f"editor balance {id(search)}", lanes)
        except AtBayError as error:
            search.stop()
            self.kept.clear()
            self.error = str(error)
        self._refresh_in -= dt
        if isinstance(search, Advice) and (self._refresh_in <= 0 or search.complete):
            self._refresh(search)

    def draw(self, ui: Ui) -> None:
        body, search = ui.page("Balance", self.state.document.title), self.search
        assert search is not None
        bar, before = cut_top(body, 34, 12), (self.page, self.side)
        self.page = ui.choice(cut_left(bar, 240, 24), "page", _PAGES, self.page)
        text = f"{search.fought:,} battles" if search.complete else f"{search.fought:,} of {search.total:,} battles"
        ui.progress(cut_right(bar, 240, 12).inflate(0, -12), search.fought / search.total, text=text)
        if isinstance(search, Advice):
            self.side = ui.choice(cut_left(bar, 240, 12), "side", SIDES, self.side, "Help {}".format)
            self._advice(ui, body, search)
        elif isinstance(search, Comparison):
            self._versions(ui, cut_left(bar, 240, 12), body, search)
        ui.label(bar, self.error, theme.SMALL, theme.BAD, terms=False)
        if (self.page, self.side) != before:
            self._start()
        if self.search and not (self.search.complete or self.error):
            ui.animate()

    def _advice(self, ui: Ui, body: Rect, advice: Advice) -> None:
        inner, side = ui.panel(cut_left(body, 500, 14), pad=14), advice.side
        forms.section(ui, inner, f"As it stands, {side} wins {_rate(advice.base, side)}")
        forms.note(ui, inner, _status(advice.complete, bool(self.suggestions)))
        for number, each in enumerate(self.suggestions, 1):
            caption = (
                f"{side.capitalize()} wins {percent(each.tally.rate(side))}. Points gained: {points(each.difference)}"
                if each.confirmed
                else f"{side.capitalize()} has won {each.tally.wins(side)} of {each.tally.battles} so far."
            )
            place, label = cut_top(inner, 62, 8), f"{number}. {each.change.what}"
            if ui.button(place, label, id=f"advice {number}", caption=caption, size=15, align="left"):
                self._go_to(each.change.level, each.change.what)
        self._heat_map(ui, ui.panel(body, pad=14))

    def _heat_map(self, ui: Ui, inner: Rect) -> None:
        forms.section(ui, inner, "The greener a tile, the more a change there helps")
        place = _draw_map(ui, inner, self.state.level)
        most = max([_LEAST_FULL_SHADE, *self._heat.values()])
        for tile, gain in self._heat.items():
            if gain > 0:
                ui.fill(place(tile), (*_GAIN_COLOUR, round(190 * gain / most)))
        for number, each in reversed(list(enumerate(self.suggestions, 1))):
            if each.change.at:
                badge = Rect(0, 0, 22, 22).move_to(center=place(each.change.at).center).clamp(inner)
                ui.box(badge, theme.INK, theme.GOLD)
                ui.label(badge, str(number), 14, bold=True, align="centre")

    def _versions(self, ui: Ui, button: Rect, body: Rect, comparison: Comparison) -> None:
        pins, why_not = list(self.versions.pins), self.versions.why_not_pin(self.state.level)
        shown: list[Pin | None] = [None, *pins]
        for pin, trial, place in zip(shown, comparison.trials, columns(body, max(2, len(shown)), 14), strict=False):
            self._version(ui, ui.panel(place, pad=14), pin, trial, comparison)
        if not pins:
            hint = (
                "Pin this version, go back and change the level, and here you will see both, fought on the same dice."
            )
            forms.note(ui, ui.panel(columns(body, 2, 14)[1], pad=14), hint)
        if ui.button(button, "Pin this version", disabled=why_not, size=15):
            self.versions.pin(self.state.level)
        if self.versions.pins != pins:
            self._start()

    def _version(self, ui: Ui, inner: Rect, pin: Pin | None, trial: Trial, comparison: Comparison) -> None:
        forms.section(ui, inner, pin.name if pin else "Now")
        back, unpin = columns(cut_bottom(inner, 34, 8), 2, 6)
        against, rate = cut_bottom(inner, 26), cut_bottom(inner, 30)
        place = _draw_map(ui, inner, trial.batch.level)
        for tile in self._differences.get(trial, ()):
            ui.fill(place(tile), _DIFFERENCE_COLOUR)
        ui.label(rate, f"Red wins {_rate(trial, 'red')}", 18, theme.SIDES["red"], bold=True, terms=False)
        if pin:
            tip = "Points of red's win rate, with the 95% interval. Tiles that differ are purple."
            ui.label(against, f"{points(comparison.difference(trial))} points against now", 15, terms=False, tip=tip)
            if ui.button(back, "Go back to it", id=f"take {pin.name}", size=14):
                self._go_to(pin.level, f"Go back to {pin.name}")
            if ui.button(unpin, "Unpin", id=f"unpin {pin.name}", size=14):
                self.versions.pins.remove(pin)

    def _go_to(self, level: Level, description: str) -> None:
        self.state.choose(None)
        self.state.change(level, description)
        self.app.pop()
        self.app.toast(f"Done: {description[:1].lower()}{description[1:]}. Undo takes it back.")


def _draw_map(ui: Ui, room: Rect, level: Level) -> Callable[[Tile], Rect]:
    """Draws it with every fighter, hidden or not. Returns a function that gives a tile's place."""
    box = Rect(0, 0, level.board.width, level.board.height).fit(room)
    ui.image(pictures.thumbnail(replace(level, events=()), ui.px(box).size), box)
    size = box.w / level.board.width

    def place(tile: Tile) -> Rect:
        left, top, right, bottom = (round(each * size) for each in (*tile, tile[0] + 1, tile[1] + 1))
        return Rect(box.x + left, box.y + top, right - left, bottom - top)

    return place


def _rate(trial: Trial, side: Side) -> str:
    return rate_text(trial.tally.wins(side), trial.tally.battles)


def _status(complete: bool, found: bool) -> str:
    if found:
        basis = "Measured on fresh battles" if complete else "Still racing: these lead, perhaps by luck"
        return f"{basis}. Click one to make it."
    if complete:
        return "No single change helps. Try a larger one, such as another fighter or another round limit."
    return "Still racing: no change has helped yet."
