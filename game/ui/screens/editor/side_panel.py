"""The tabs beside the map. Under them are the level's most serious problem, and the offer of a newer edition."""

from collections.abc import Sequence
from typing import Literal, assert_never, get_args

from pygame import Rect

from game.editor.checks import CheckResult
from game.editor.state import EditorState
from game.editor.subjects import Subject, subjects_of, tiles_of
from game.rules.ruleset import LATEST_EDITION
from game.text.editions import edition_name
from game.text.numbers import plural
from game.ui.board.camera import Camera
from game.ui.screens.editor import keys
from game.ui.screens.editor.bands_panel import draw_bands
from game.ui.screens.editor.checks_panel import COLOURS, draw_checks
from game.ui.screens.editor.inspector import draw_inspector
from game.ui.screens.editor.level_panel import draw_level_panel
from game.ui.screens.editor.map_panel import draw_map_panel
from game.ui.screens.editor.scene_panel import draw_scene_panel
from game.ui.widgets import Ui, centred, cut_bottom, cut_left, cut_right, cut_top, inset, theme

WIDTH = 304
Tab = Literal["Map", "Fighters", "Scene", "Level", "Checks"]
TABS: tuple[Tab, ...] = get_args(Tab)


class SidePanel:
    def __init__(self, state: EditorState, camera: Camera) -> None:
        self.state, self.camera = state, camera
        self.reset()

    def reset(self) -> None:
        draft = self.state.document.draft
        self.tab: Tab = "Checks" if draft and draft.faults else "Map"

    def show_fighter(self, index: int) -> None:
        self.tab = "Fighters"
        self.state.go_to_fighter(index)
        self.camera.reveal(self.state.cursor)

    def show_subject(self, subject: Subject) -> None:
        self.tab = "Scene"
        self.state.choose(subject)
        if tiles := [tile for tile in tiles_of(self.state.level, subject) if tile in self.state.level.board]:
            self.state.cursor = tiles[0]
            self.camera.reveal(tiles[0])

    def draw(self, ui: Ui, rect: Rect, findings: Sequence[CheckResult]) -> None:
        ui.block(rect)
        ui.fill(rect, theme.PANEL)
        rect, state = inset(rect, 12, 6), self.state
        self._tabs(ui, cut_top(rect, 34, 8), findings)
        has_banner = findings and findings[0].kind != "note" and self.tab != "Checks"
        banner = cut_bottom(rect, 72, 6) if has_banner else None
        if state.level.rules.edition != LATEST_EDITION:
            self._offer_latest_edition(ui, cut_bottom(rect, 62, 6))
        index = state.selected if self.tab == "Fighters" else None
        pane = "Fighter" if index is not None else "Subject" if self.tab == "Scene" and state.subject else self.tab
        with ui.scroll(rect, pane) as inner:
            match self.tab:
                case "Map":
                    draw_map_panel(ui, inner, state)
                case "Fighters":
                    if index is None:
                        draw_bands(ui, inner, state)
                    else:
                        draw_inspector(ui, inner, state, index)
                case "Scene":
                    if subject := draw_scene_panel(ui, inner, state):
                        self.show_subject(subject)
                case "Level":
                    draw_level_panel(ui, inner, state)
                case "Checks":
                    if finding := draw_checks(ui, inner, state, findings):
                        self._go_to(finding)
                case _:
                    assert_never(self.tab)
        if banner:
            self._banner(ui, banner.move(0, -4), findings[0])

    def _tabs(self, ui: Ui, rect: Rect, findings: Sequence[CheckResult]) -> None:
        if ui.pressed(keys.PANEL):
            self.tab = TABS[(TABS.index(self.tab) + 1) % len(TABS)]
        badge = centred(cut_right(rect, 22), 22, 18)
        self.tab = ui.tabs(rect, "tabs", TABS, self.tab)
        if findings:
            worst = findings[0].kind
            count = sum(finding.kind == worst for finding in findings)
            fill, ink = (theme.RAISED, theme.TEXT) if worst == "note" else (COLOURS[worst], theme.INK)
            ui.box(badge, fill, radius=9)
            ui.label(badge, str(min(count, 99)), 13, ink, bold=True, align="centre", tip=plural(count, worst))

    def _offer_latest_edition(self, ui: Ui, rect: Rect) -> None:
        current = edition_name(self.state.level.rules.edition)
        ui.label(cut_top(rect, 24, 2), f"This level keeps the {current}'s rules.", theme.SMALL, theme.MUTED)
        tip = (
            "A right guess counts for more there, and fights last longer, so its balance may shift. Undo takes it back."
        )
        if ui.button(cut_top(rect, 30), f"Move to the {edition_name(LATEST_EDITION)}", size=15, tip=tip):
            self.state.set_edition(LATEST_EDITION)

    def _banner(self, ui: Ui, rect: Rect, finding: CheckResult) -> None:
        colour = COLOURS[finding.kind]
        if ui.button(rect, "", id="alarm", selected=True, colour=colour, tip=finding.text):
            self.tab = "Checks"
        if ui.input.pointed_at == "alarm":
            self.state.highlighted = finding.tiles
        inside = inset(rect, 8, 7)
        ui.icon(centred(cut_left(inside, 18, 8), 18, 18), "warning", colour)
        words = finding.text[:200].split()
        text = " ".join(words)
        while words and ui.paragraph_height(text, inside.w, theme.SMALL, terms=False) > inside.h:
            words.pop()
            text = " ".join(words) + "…"
        height = ui.paragraph_height(text, inside.w, theme.SMALL, terms=False)
        ui.paragraph(centred(inside, inside.w, height), text, theme.SMALL, terms=False)

    def _go_to(self, finding: CheckResult) -> None:
        level = self.state.level
        if finding.fighter is not None and finding.fighter < len(level.fighters):
            self.show_fighter(finding.fighter)
        elif finding.subject and finding.subject in subjects_of(level):
            self.show_subject(finding.subject)
        elif finding.objective is not None and finding.objective < len(level.objectives):
            self.tab, self.state.objective = "Level", finding.objective
        self.camera.reveal(*[tile for tile in finding.tiles if tile in level.board][:1])
