"""The editor's screen: the map in the middle, tools to its left, panels to its right, and the live panel below."""

import os
from dataclasses import replace
from pathlib import Path

import pygame
from pygame import Event, Rect, Surface

from game.design.templates import Design
from game.editor import fighter_edits, new_levels
from game.editor.document import Document
from game.editor.live_simulation import LiveSimulation
from game.editor.state import EditorState
from game.editor.sweep_setup import SweepSetup
from game.modes.battle.session import Session
from game.rules.level import OTHER, SIDES, Level, Side
from game.ui.board import marks
from game.ui.screens.editor import keys, live_panel, map_view, side_panel, toolbox
from game.ui.screens.editor.file_actions import FileActions
from game.ui.screens.editor.results import Watcher
from game.ui.screens.editor.sweep_scene import SweepScene
from game.ui.shell.app import App
from game.ui.shell.scene import Scene
from game.ui.widgets import Ui, cut_bottom, cut_left, cut_right, cut_top, inset, theme


class EditorScene(Scene):
    def __init__(self, app: App, path: Path | None = None) -> None:
        """With no path, or one that has no file yet, it starts on the corridor template."""
        super().__init__(app)
        if path and os.path.lexists(path):
            document = Document.open(path)
        else:
            document = Document(new_levels.first_design().level(), path and Path(os.path.abspath(path)))
        self._any_work = path is None
        self.bench = EditorState(document)
        self.filing = FileActions(app, document, self._load)
        self.live, self.watcher = LiveSimulation(app.workers), Watcher(app)
        self.easel = map_view.MapView(self.bench)
        self.live_panel = live_panel.LivePanel(self.live, self.watcher)
        self.side_panel = side_panel.SidePanel(self.bench, self.easel.board.camera)
        self._asking_to_quit: Scene | None = None
        self._stills: list[tuple[Surface, Rect]] = []
        self._returned = False  # from another screen, since the last frame
        self._ring = False  # the focus showed when this screen last had the input

    @property
    def document(self) -> Document:
        return self.bench.document

    def _load(self, document: Document, design: Design | None) -> None:
        self.live.stop()
        self.bench.load(document, design)
        self.easel.board.camera.fit()
        self.side_panel.start_over()

    def enter(self) -> None:
        self.live.follow(self.bench.level, self.document.draft)
        self.filing.greet(self._any_work)

    def resume(self) -> None:
        self._returned = True

    def leave(self) -> None:
        self.live.stop()
        self.watcher.cancel()

    def back(self) -> None:
        if self.bench.stroke:
            self.bench.stroke = None
        elif self.bench.selected is not None:
            self.bench.select(None)
        else:
            self.filing.guard(self.app.pop)

    def closing(self) -> bool:
        if not self.document.dirty:
            self.document.drop_autosave()
            return True
        if self._asking_to_quit not in self.app.scenes:
            self.filing.guard(self.app.quit)
            self._asking_to_quit = self.app.scene
        return False

    def rescue(self) -> str | None:
        return self.document.rescue()

    def handle(self, event: Event) -> bool:
        if event.type in (pygame.MOUSEBUTTONDOWN, pygame.KEYDOWN) and not getattr(event, "repeat", False):
            self.document.history.end_run()
        return False

    def update(self, dt: float) -> None:
        self.live.follow(self.bench.level, self.document.draft, gently=self.bench.stroke is not None)
        self.watcher.update()
        if self.app.scene is self:
            self.filing.update(dt)
        self.bench.catch_up()

    def draw(self, ui: Ui) -> None:
        if ui.input.live:
            if self._returned and not self._ring:
                ui.blur()  # or a control that was once clicked would take the arrows from the map
            self._returned, self._ring = False, ui.input.focus_visible
        whole, level = ui.rect, self.bench.level
        bar, tools, panel = (
            cut_top(whole, 48, 1),
            cut_left(whole, toolbox.WIDTH, 1),
            cut_right(whole, side_panel.WIDTH, 1),
        )
        foot = cut_bottom(whole, live_panel.HEIGHT, 1)
        for edge in (bar, tools, panel, foot):
            ui.box(edge.inflate(2, 2), None, theme.LINE, 0)
        self.easel.draw(ui, whole, [*self.live_panel.heat_marks(), *self._flags()], self.live_panel.heat_note)
        self.bench.spotlight = ()
        if self.easel.picked and self.bench.selected is not None:
            self.side_panel.tab = "Fighters"
        if self.live_panel.draw(ui, foot, self.bench.level):
            self.side_panel.tab = "Checks"
        self._controls(ui, bar, tools, panel)
        if self.bench.level is not level or self.live.busy or self.watcher.job or self.easel.board.busy:
            ui.animate()

    def _controls(self, ui: Ui, bar: Rect, tools: Rect, panel: Rect) -> None:
        """They cannot be used while the mouse drags, so a picture of them stands in and the frame goes to the map."""
        places = [ui.px(rect).clip(ui.surface.get_rect()) for rect in (bar, tools, panel)]
        dragging = ui.input.live and self.bench.stroke is not None and not self.easel.by_keys
        if dragging and [place for _, place in self._stills] == places:
            ui.surface.blits(self._stills)
            return
        self.side_panel.draw(ui, panel, self.live.findings)
        self._bar(ui, bar)
        toolbox.draw_toolbox(ui, tools, self.bench)
        self._fighter_keys(ui)
        self._stills = [(ui.surface.subsurface(place).copy(), place) for place in places if dragging]

    def _flags(self) -> list[marks.Mark]:
        """Faulty tiles are always ringed, and so is whatever the control under the mouse speaks of."""
        board = self.bench.level.board
        faulty = {tile for each in self.live.findings if each.kind == "fault" for tile in each.tiles if tile in board}
        lit = [tile for tile in self.bench.spotlight if tile in board]
        return [marks.Outline(faulty, marks.BAD), marks.Tint(lit, marks.GOLD), marks.Outline(lit, marks.GOLD)]

    def _fighter_keys(self, ui: Ui) -> None:
        bench = self.bench
        if ui.pressed(keys.NEXT, repeat=True) and (fighters := bench.level.fighters):
            self.side_panel.show_fighter(0 if bench.selected is None else (bench.selected + 1) % len(fighters))
        if ui.pressed(keys.COPY):
            bench.copy_selected()
        if ui.pressed(keys.REMOVE):
            if bench.selected is None and self.easel.pointed:
                bench.select(fighter_edits.fighter_at(bench.level, self.easel.pointed))
            bench.remove_selected()

    def _bar(self, ui: Ui, rect: Rect) -> None:
        ui.block(rect)
        ui.fill(rect, theme.INK)
        rect, filing = inset(rect, 8, 7), self.filing
        if ui.button(cut_left(rect, 76, 12), "Back", icon="left", size=15, align="left"):
            filing.guard(self.app.pop)
        for label, width, key, act in (
            ("New", 54, keys.NEW, filing.new),
            ("Open", 58, keys.OPEN, filing.open),
            ("Save", 56, keys.SAVE, filing.save),
            ("Save as", 74, keys.SAVE_AS, filing.save_as),
        ):
            if ui.button(cut_left(rect, width, 4), label, key=key, size=15, tip=key.name):
                act()
        cut_left(rect, 8)
        self._undo_and_redo(ui, rect)
        self._trials(ui, cut_right(rect, 400, 12))
        cut_left(rect, 12)
        self._title(ui, rect)

    def _title(self, ui: Ui, rect: Rect) -> None:
        document = self.document
        state = "unsaved" if document.dirty else document.path.name if document.path and document.on_disk else "new"
        width = cut_right(rect, min(ui.text_width(state, 14), 150), 10).w
        title = ui.label(rect, document.title, 20, theme.GOLD, terms=False)
        where = str(document.path or "It has no file yet.")
        colour = theme.WARN if document.dirty else theme.FAINT
        ui.label(Rect(title.right + 10, rect.y + 2, width, rect.h), state, 14, colour, tip=where)

    def _undo_and_redo(self, ui: Ui, rect: Rect) -> None:
        history = self.document.history
        for key, steps in ((keys.UNDO, history.done), (keys.REDO, history.undone)):
            verb, held = key.name, ui.pressed(key, repeat=True)
            tip, lacking = (f"{verb}: {steps[-1].what}", None) if steps else (None, f"Nothing to {verb.lower()}.")
            place, icon = cut_left(rect, 38, 4), f"editor/{verb.lower()}"
            if ui.button(place, "", id=verb, icon=icon, hint=ui.keys.cap(key), tip=tip, disabled=lacking) or held:
                self.bench.step(back=key is keys.UNDO)

    def _trials(self, ui: Ui, rect: Rect) -> None:
        faults = self.live.faults
        unready = f"It cannot be fought yet: {faults[0].cause}." if faults else None
        tip = "Compare widths, weapons or numbers in one table."
        if ui.button(cut_left(rect, 104, 8), "Sweep", key=keys.SWEEP, size=15, tip=tip, disabled=unready, primary=True):
            self._sweep()
        for side in SIDES:
            label, key = f"Play as {side}", keys.PLAY[side]
            tip = f"Play-test it against the {self.live.commanders[OTHER[side]]}, and come back here."
            place = cut_left(rect, 142, 4)
            if ui.button(place, label, key=key, size=15, colour=theme.SIDES[side], tip=tip, disabled=unready):
                self._play_test(side)

    def _play_test(self, side: Side) -> None:
        from game.ui.screens.editor.play_test import PlayTestScene

        self.filing.keep_safe()
        level = replace(self.bench.level, name=self.document.title)
        session = Session(level, {**self.live.commanders, side: "human"}, saved=False)
        self.app.push(PlayTestScene(self.app, session, leave="Back to the editor"))
        self.app.toast(f"{self.app.keys.cap(keys.RETURN)} returns to the editor.")

    def _sweep(self) -> None:
        def take(level: Level, design: Design | None) -> None:
            self.bench.select(None)
            self.bench.adopt(level, design, "Take a variation")

        self.filing.keep_safe()
        level, design = self.bench.level, self.bench.design
        subject = design if design and new_levels.fights_alike(design, level) else level
        sweep = SweepSetup(subject, dict(self.live.commanders))
        self.app.push(SweepScene(self.app, sweep, self.document.title, level, take))
