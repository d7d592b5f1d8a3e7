"""The editor's screen: the map in the middle, tools to its left, panels to its right, and the live panel below."""

from dataclasses import replace
from pathlib import Path

import pygame
from pygame import Event, Rect, Surface

from game.design.templates import Design
from game.editor import door_edits, fighter_edits
from game.editor.document import Document
from game.editor.kept_advice import KeptAdvice
from game.editor.live_simulation import LiveSimulation
from game.editor.state import EditorState
from game.editor.subjects import DoorAt, subjects_of
from game.editor.sweep_setup import SweepSetup
from game.editor.versions import Versions
from game.modes.battle.session import Session
from game.rules.level import OTHER, SIDES, Level, Side
from game.rules.ruleset import Ruleset
from game.ui.board import marks
from game.ui.screens.editor import keys, live_panel, map_view, side_panel, toolbox
from game.ui.screens.editor.balance_scene import BalanceScene
from game.ui.screens.editor.file_actions import FileActions
from game.ui.screens.editor.results import ReplayOpener
from game.ui.screens.editor.scene_panel import add_event
from game.ui.screens.editor.sweep_scene import SweepScene
from game.ui.shell.app import App
from game.ui.shell.scene import Scene
from game.ui.widgets import Ui, cut_bottom, cut_left, cut_right, cut_top, inset, theme


class EditorScene(Scene):
    def __init__(self, app: App, path: Path | None = None) -> None:
        super().__init__(app)
        document = Document.open_or_start(path)
        self._recover_any_level = path is None
        self.state = EditorState(document)
        self.versions, self.kept_advice = Versions(), KeptAdvice()
        self.files = FileActions(app, document, self._load)
        self.live, self.replays = LiveSimulation(app.workers), ReplayOpener(app)
        self.map_view = map_view.MapView(self.state)
        self.live_panel = live_panel.LivePanel(self.live, self.replays)
        self.side_panel = side_panel.SidePanel(self.state, self.map_view.board.camera)
        self._asking_to_quit: Scene | None = None
        self._snapshots: list[tuple[Surface, Rect]] = []
        self._returned = False  # from another screen, since the last frame
        self._focus_visible = False  # whether the focus ring was visible when this screen last had the input

    @property
    def ruleset(self) -> Ruleset:
        return self.state.level.rules

    @property
    def document(self) -> Document:
        return self.state.document

    def _load(self, document: Document, design: Design | None) -> None:
        self.live.stop()
        self.kept_advice.clear()
        self.versions = Versions()
        self.state.load(document, design)
        self.map_view.board.camera.fit()
        self.side_panel.reset()

    def enter(self) -> None:
        self.live.update(self.state.level, self.document.draft)
        self.files.offer_recovery(self._recover_any_level)

    def resume(self) -> None:
        self._returned = True

    def leave(self) -> None:
        self.live.stop()
        self.replays.cancel()

    def back(self) -> None:
        if self.state.stroke:
            self.state.stroke = None
        elif self.map_view.regions.region.area:
            self.map_view.regions.region.select(None)
        elif self.state.marking:
            self.state.mark(None)
        elif self.state.selected is not None or self.state.subject:
            self.state.choose(None)
        else:
            self.files.confirm_unsaved(self.app.pop)

    def closing(self) -> bool:
        if not self.document.dirty:
            self.document.drop_autosave()
            return True
        if self._asking_to_quit not in self.app.scenes:
            self.files.confirm_unsaved(self.app.quit)
            self._asking_to_quit = self.app.scene
        return False

    def rescue(self) -> str | None:
        return self.document.rescue()

    def handle(self, event: Event) -> bool:
        if event.type == pygame.DROPFILE:
            self.files.open_file(Path(event.file))
        if event.type in (pygame.MOUSEBUTTONDOWN, pygame.KEYDOWN) and not getattr(event, "repeat", False):
            self.document.history.end_group()
        return False

    def update(self, dt: float) -> None:
        self.live.update(self.state.level, self.document.draft, spare_worker=self.state.stroke is not None)
        self.replays.update()
        if self.app.scene is self:
            self.files.update(dt)
        self.state.sync()

    def draw(self, ui: Ui) -> None:
        if ui.input.live:
            if self._returned and not self._focus_visible:
                ui.blur()  # otherwise the last clicked control would take the arrow keys from the map
            self._returned, self._focus_visible = False, ui.input.focus_visible
        whole, level = ui.rect, self.state.level
        bar = cut_top(whole, 48, 1)
        tools, panel = cut_left(whole, toolbox.WIDTH, 1), cut_right(whole, side_panel.WIDTH, 1)
        foot = cut_bottom(whole, live_panel.HEIGHT, 1)
        for edge in (bar, tools, panel, foot):
            ui.box(edge.inflate(2, 2), None, theme.LINE, 0)
        self.map_view.using_keyboard |= self.map_view.regions.follow_keys(ui, self.files.import_text)
        self.map_view.draw(ui, whole, [*self.live_panel.heat_marks(), *self._highlights()], self.live_panel.heat_note)
        self.state.highlighted = ()
        if self.map_view.picked and self.state.selected is not None:
            self.side_panel.tab = "Fighters"
        elif self.map_view.picked and self.state.subject:
            self.side_panel.tab = "Scene"
        if self.live_panel.draw(ui, foot, self.state.level):
            self.side_panel.tab = "Checks"
        self._controls(ui, bar, tools, panel)
        if self.state.level is not level or self.live.busy or self.replays.job or self.map_view.board.busy:
            ui.animate()

    def _controls(self, ui: Ui, bar: Rect, tools: Rect, panel: Rect) -> None:
        """Draw the panels. During a mouse stroke they cannot be used, so a snapshot is drawn to save time."""
        places = [ui.px(rect).clip(ui.surface.get_rect()) for rect in (bar, tools, panel)]
        dragging = ui.input.live and self.state.stroke is not None and not self.map_view.using_keyboard
        if dragging and [place for _, place in self._snapshots] == places:
            ui.surface.blits(self._snapshots)
            return
        self.side_panel.draw(ui, panel, self.live.findings)
        self._bar(ui, bar)
        toolbox.draw_toolbox(ui, tools, self.state)
        self._fighter_keys(ui)
        self._scene_keys(ui)
        self._snapshots = [(ui.surface.subsurface(place).copy(), place) for place in places if dragging]

    def _highlights(self) -> list[marks.Mark]:
        """Marks for the tiles with faults, and for those that the hovered control refers to."""
        board = self.state.level.board
        faulty = {tile for each in self.live.findings if each.kind == "fault" for tile in each.tiles if tile in board}
        lit = [tile for tile in self.state.highlighted if tile in board]
        return [marks.Outline(faulty, marks.BAD), marks.Tint(lit, marks.GOLD), marks.Outline(lit, marks.GOLD)]

    def _fighter_keys(self, ui: Ui) -> None:
        state = self.state
        if ui.pressed(keys.NEXT, repeat=True) and (fighters := state.level.fighters):
            self.side_panel.show_fighter(0 if state.selected is None else (state.selected + 1) % len(fighters))
        if ui.pressed(keys.COPY):
            state.copy_selected()
        if ui.pressed(keys.REMOVE):
            if state.subject and self.side_panel.tab == "Scene":
                state.remove_subject()
            elif state.selected is None and self.map_view.pointed:
                state.select(fighter_edits.fighter_at(state.level, self.map_view.pointed))
            state.remove_selected()

    def _scene_keys(self, ui: Ui) -> None:
        state, tile = self.state, self.map_view.pointed
        if ui.pressed(keys.ADD_EVENT):
            self.side_panel.tab = "Scene"
            add_event(ui, state)
        if ui.pressed(keys.NEXT_SUBJECT, repeat=True) and (subjects := subjects_of(state.level)):
            at = subjects.index(state.subject) if state.subject and state.subject in subjects else -1
            self.side_panel.show_subject(subjects[(at + 1) % len(subjects)])
        if ui.pressed(keys.BAR):
            if tile not in state.level.starting_doors and isinstance(state.subject, DoorAt):
                tile = state.subject.tile
            if tile and tile in state.level.starting_doors:
                state.change(door_edits.next_bar(state.level, tile), "Door")
                self.side_panel.show_subject(DoorAt(tile))
            else:
                self.app.toast("Point at a door to bar it.")

    def _bar(self, ui: Ui, rect: Rect) -> None:
        ui.block(rect)
        ui.fill(rect, theme.INK)
        rect, files = inset(rect, 8, 7), self.files
        if ui.button(cut_left(rect, 76, 12), "Back", icon="left", size=15, align="left"):
            files.confirm_unsaved(self.app.pop)
        for label, width, key, act in (
            ("New", 54, keys.NEW, files.new),
            ("Open", 58, keys.OPEN, files.open),
            ("Save", 56, keys.SAVE, files.save),
            ("Save as", 74, keys.SAVE_AS, files.save_as),
        ):
            if ui.button(cut_left(rect, width, 4), label, key=key, size=15, tip=key.name):
                act()
        cut_left(rect, 8)
        self._undo_and_redo(ui, rect)
        self._test_buttons(ui, cut_right(rect, 488, 12))
        cut_left(rect, 12)
        self._title(ui, rect)

    def _title(self, ui: Ui, rect: Rect) -> None:
        document = self.document
        status = "unsaved" if document.dirty else document.path.name if document.path and document.on_disk else "new"
        width = cut_right(rect, min(ui.text_width(status, 14), 150), 10).w
        title = ui.label(rect, document.title, 20, theme.GOLD, terms=False)
        where = str(document.path or "It has no file yet.")
        colour = theme.WARN if document.dirty else theme.FAINT
        ui.label(Rect(title.right + 10, rect.y + 2, width, rect.h), status, 14, colour, tip=where)

    def _undo_and_redo(self, ui: Ui, rect: Rect) -> None:
        history = self.document.history
        for key, steps in ((keys.UNDO, history.done), (keys.REDO, history.undone)):
            verb, held = key.name, ui.pressed(key, repeat=True)
            tip = f"{verb}: {steps[-1].description}" if steps else None
            why_disabled = None if steps else f"Nothing to {verb.lower()}."
            place, icon = cut_left(rect, 38, 4), f"editor/{verb.lower()}"
            if ui.button(place, "", id=verb, icon=icon, hint=ui.keys.cap(key), tip=tip, disabled=why_disabled) or held:
                self.state.undo_or_redo(back=key is keys.UNDO)

    def _test_buttons(self, ui: Ui, rect: Rect) -> None:
        faults = self.live.faults
        why_disabled = f"It cannot be fought yet: {faults[0].cause}." if faults else None
        tip = f"What to change, and pinned versions side by side. Key: {ui.keys.cap(keys.BALANCE)}"
        clicked = ui.button(cut_left(rect, 84, 4), "Balance", size=15, tip=tip, disabled=why_disabled)
        if clicked or (ui.pressed(keys.BALANCE) and not faults):
            self.files.try_autosave()
            self.app.push(
                BalanceScene(self.app, self.state, self.versions, self.kept_advice, dict(self.live.commanders))
            )
        tip = "Compare widths, weapons or numbers in one table."
        place = cut_left(rect, 104, 8)
        if ui.button(place, "Sweep", key=keys.SWEEP, size=15, tip=tip, disabled=why_disabled, primary=True):
            self._sweep()
        for side in SIDES:
            label, key = f"Play as {side}", keys.PLAY[side]
            tip = f"Play-test it against the {self.live.opponent(OTHER[side])}, and come back here."
            place = cut_left(rect, 142, 4)
            if ui.button(place, label, key=key, size=15, colour=theme.SIDES[side], tip=tip, disabled=why_disabled):
                self._play_test(side)

    def _play_test(self, side: Side) -> None:
        from game.ui.screens.editor.play_test import PlayTestScene

        self.files.try_autosave()
        level = replace(self.state.level, name=self.document.title)
        session = Session(level, {side: "human", OTHER[side]: self.live.opponent(OTHER[side])}, saved=False)
        self.app.push(PlayTestScene(self.app, session, leave="Back to the editor"))
        self.app.toast(f"{self.app.keys.cap(keys.RETURN)} returns to the editor.")

    def _sweep(self) -> None:
        def edit_variation(level: Level, design: Design | None) -> None:
            self.state.select(None)
            self.state.change_with_design(level, design, "Take a variation")

        self.files.try_autosave()
        sweep = SweepSetup(self.state.sweep_subject, dict(self.live.commanders))
        self.app.push(SweepScene(self.app, sweep, self.document.title, self.state.level, edit_variation))
