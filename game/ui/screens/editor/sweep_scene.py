"""The sweep screen: vary one or two things about the open level, and see a table fill."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from pygame import Rect

from game.design.bands import band_of, band_text
from game.design.templates import Design
from game.editor.sweep_setup import BATTLES, MASTER_BATTLES, MOST_BATTLES, SweepSetup, save_report
from game.editor.tally_text import holding_text, interval_text, summary_text
from game.files import storage
from game.lab.report.results import BatchResult, Report
from game.lab.variations import Axis, Value, value_text
from game.rules.level import SIDES, Level
from game.text.chances import percent
from game.ui.board import pictures
from game.ui.parts.file_browser import FileBrowser
from game.ui.screens.editor import forms
from game.ui.screens.editor.results import ReplayOpener, draw_curve, draw_wins
from game.ui.shell.app import App
from game.ui.shell.scene import Scene
from game.ui.widgets import Ui, centred, columns, cut_bottom, cut_left, cut_right, cut_top, inset, theme

_TYPING_PAUSE = 0.5  # seconds
_ROW_LABEL_WIDTH = 130
_PAINTED_NOTE = "Width and length can be varied too, in a level that is still as its template made it."


class SweepScene(Scene):
    def __init__(
        self, app: App, sweep: SweepSetup, title: str, level: Level, on_edit: Callable[[Level, Design | None], object]
    ) -> None:
        super().__init__(app)
        self.sweep, self.title, self.level, self.on_edit = sweep, title, level, on_edit
        self.replays = ReplayOpener(app)
        self.chosen = 0
        self._start_in: float | None = None

    def update(self, dt: float) -> None:
        if self._start_in is not None:
            self._start_in -= dt
            if self._start_in <= 0:
                self._start_in = None
                self.sweep.start()
        self.sweep.poll(self.app.workers)
        self.replays.update()

    def leave(self) -> None:
        self.sweep.stop()
        self.replays.cancel()

    def draw(self, ui: Ui) -> None:
        body = ui.page("Sweep", self.title)
        report = self.sweep.report(self.title)
        self._form(ui, ui.panel(cut_left(body, 290, 14), pad=14), report)
        if report is None:
            return
        if not report.complete or self.replays.job or self._start_in is not None:
            ui.animate()
        detail = cut_bottom(body, 188, 14)
        self._table(ui, ui.panel(body, pad=14), report)
        self.chosen = min(self.chosen, len(report.results) - 1)
        self._detail(ui, ui.panel(detail, pad=12), report.results[self.chosen])

    def _form(self, ui: Ui, inner: Rect, report: Report | None) -> None:
        sweep, save = self.sweep, cut_bottom(inner, 36, 8)
        for index, title in enumerate(("Rows", "Columns")):
            self._axis(ui, inner, index, title)
        forms.section(ui, inner, "Battles in each cell", tip="Every cell is fought with the same dice.")
        counts = MASTER_BATTLES, BATTLES, MOST_BATTLES
        battles = ui.choice(forms.line(inner), "battles", counts, sweep.battles, "{:,}".format)
        if battles != sweep.battles:
            sweep.battles, self._start_in = battles, 0
        cut_top(inner, 8)
        if sweep.error:
            ui.paragraph(inner, sweep.error[:1].upper() + sweep.error[1:], theme.SMALL, theme.BAD, terms=False)
        else:
            forms.section(ui, inner, "Starting from")
            for side in SIDES:
                band = band_text(band_of(self.level, side)).replace("-", " ")[:90]
                forms.note(ui, inner, f"{band}, led by the {sweep.commanders[side]}", theme.SIDES[side])
            if not isinstance(sweep.subject, Design):
                forms.note(ui, inner, _PAINTED_NOTE, theme.FAINT)
        ready = report and all(finding.tally.battles for finding in report.results)
        tip = "One page with the table, maps and curves. End its name in .csv or .json for the bare figures."
        if ui.button(save, "Save a report…", disabled=None if ready else "Not fought yet.", tip=tip) and report:
            folder = storage.folder("reports")
            name = storage.free_path(folder, f"{self.title} sweep", ".html").name
            kinds = ".html", ".csv", ".json"
            browser = FileBrowser(ui.app, "Save a report", folder, lambda path: self._save(report, path), name, kinds)
            ui.app.push(browser)

    def _axis(self, ui: Ui, inner: Rect, index: int, title: str) -> None:
        sweep = self.sweep
        forms.section(ui, inner, title)
        options: list[str | None] = [None] if index else []  # the columns are optional
        options += [name for name in sweep.variables if name != sweep.names[1 - index]]
        name = ui.dropdown(forms.line(inner), title.lower(), options, sweep.names[index], self._label)
        if name != sweep.names[index]:
            sweep.names[index], self._start_in = name, 0
        if name:
            tip = f"The values to try, as in {sweep.variables[name].example}"
            text = ui.field(forms.line(inner), f"{title.lower()} values", sweep.values[name], limit=400, tip=tip)
            if text != sweep.values[name]:
                sweep.values[name], self._start_in = text, _TYPING_PAUSE
        cut_top(inner, 6)

    def _label(self, name: str | None) -> str:
        return self.sweep.variables[name].label if name else "Nothing"

    def _value_label(self, axis: Axis, value: Value) -> str:
        text = value_text(value)
        if isinstance(value, str):
            return text.replace("-", " ").capitalize()
        if axis.name.endswith(".count"):
            return f"{text} {axis.name.removesuffix('.count')}"
        if axis.name.endswith((".round", "door", ".strength")):
            return f"{'Round' if axis.name.endswith('.round') else 'Strength'} {text}"
        return f"{self._label(axis.name).partition(' of the ')[0]} {text}"

    def _table(self, ui: Ui, inner: Rect, report: Report) -> None:
        head, total = cut_top(inner, 24, 6), report.asked * len(report.results)
        text = f"{total:,} battles" if report.complete else f"{report.battles:,} of {total:,} battles"
        ui.progress(centred(cut_right(head, 210, 12), 210, 20), report.battles / total, text=text)
        ui.heading(head, f"How often {self.sweep.side} wins, with its 95% interval")
        rows = report.rows()
        heads = cut_top(inner, 26 if len(report.axes) > 1 else 0, 2)
        cut_left(heads, _ROW_LABEL_WIDTH)
        for axis in report.axes[1:]:
            for value, place in zip(axis.values, columns(heads, len(axis.values), 6), strict=True):
                ui.label(place, self._value_label(axis, value), bold=True, align="centre", terms=False)
        height = min(92, max(52, inner.h // len(rows) - 6))
        with ui.scroll(inner, "table") as table:
            for number, (value, findings) in enumerate(zip(report.axes[0].values, rows, strict=True)):
                row = cut_top(table, height, 6)
                label = self._value_label(report.axes[0], value)
                ui.label(cut_left(row, _ROW_LABEL_WIDTH - 6, 6), label, bold=True, terms=False)
                for index, place in enumerate(columns(row, len(findings), 6), number * len(findings)):
                    self._cell(ui, place, index, report.results[index])

    def _cell(self, ui: Ui, rect: Rect, index: int, finding: BatchResult) -> None:
        side, tally = self.sweep.side, finding.tally
        tip = summary_text(finding.level, tally, side)
        if ui.button(rect, "", id=f"cell {index}", selected=index == self.chosen, tip=tip):
            self.chosen = index
        if not tally.battles:
            return
        inside = inset(rect, 8, 4)
        bar = centred(cut_bottom(inside, 8), inside.w, 4)
        ui.box(bar, theme.SUNKEN, radius=2)
        ui.box(Rect(bar.topleft, (bar.w * tally.rate(side), bar.h)), theme.SIDES[side], radius=2)
        inside = centred(inside, inside.w, min(inside.h, 50))
        holding = holding_text(finding.level, tally)
        ui.label(cut_bottom(inside, 16), holding, 13, theme.MUTED, align="centre", terms=False)
        rate, span = columns(inside, 2, 6)
        ui.label(rate, percent(tally.rate(side)), min(26 if inside.w > 130 else 18, inside.h), bold=True, align="right")
        ui.label(span, interval_text(tally, side), 13, theme.MUTED)

    def _detail(self, ui: Ui, inner: Rect, finding: BatchResult) -> None:
        picture, wins, curve = columns(inner, (5, 7, 7), 16)
        edit = cut_bottom(picture, 30, 6)
        ui.image(pictures.thumbnail(finding.level, ui.px(picture).size), picture)
        heads = (self._value_label(axis, finding.cell.values[axis.name]) for axis in self.sweep.axes)
        ui.heading(cut_top(wins, 22, 4), "Fetching a battle" if self.replays.job else ", ".join(heads))
        for side in SIDES:
            if (seed := draw_wins(ui, cut_top(wins, 46, 6), finding.level, side, finding.tally)) is not None:
                self.replays.open(replace(finding.batch, level=self.sweep.variant(finding.cell, self.level)[0]), seed)
        draw_curve(ui, curve, finding.level, finding.tally)
        if ui.button(edit, "Edit this one", tip="Make the open level this variation. Undo takes it back."):
            self.app.pop()
            self.on_edit(*self.sweep.variant(finding.cell, self.level))

    def _save(self, report: Report, path: Path) -> None:
        save_report(report, path)
        self.app.toast(f"Saved {path}")
