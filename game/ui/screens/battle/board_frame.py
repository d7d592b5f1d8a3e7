"""What the battle screen and the replay viewer share: their layout, the board with its camera, and the top bar."""

from collections.abc import Mapping
from dataclasses import dataclass

from pygame import Rect

from game.battle import Round
from game.rules.ground import GROUNDS
from game.rules.level import Level, Side
from game.rules.secrecy import known_level
from game.rules.state import State
from game.rules.view import View
from game.text.goals import at_the_limit, goal_of, progress
from game.text.standing import room_text
from game.ui.board import pictures
from game.ui.board.view import BoardView
from game.ui.screens.battle import keys
from game.ui.screens.battle.framing import Framing, framing
from game.ui.screens.battle.goal_strip import strip_height
from game.ui.screens.battle.playback import Playback
from game.ui.shell.app import App
from game.ui.widgets import Pointer, Run, Ui, centred, columns, cut_bottom, cut_left, cut_right, cut_top, inset, theme
from game.ui.widgets.cached_regions import CachedRegions

PACES = (1, 2, 4)
FOOT_PAD, SIDE_PAD = 10, 14
HEADLINE = 32
"""The height of the line between the board and the chips."""
_PAN = 80


@dataclass(frozen=True, slots=True)
class Layout:
    top: Rect
    banner: Rect
    board: Rect
    foot: Rect  # under the board; left for the caller to fill
    tools: Rect  # in the foot: the overlay and the camera
    side: Rect  # left for the caller to fill
    corner: Rect  # under the side: the one big button
    goals: Rect  # under the top bar; it has no height in most levels
    numbers: Rect | None = None  # between the board and the side, when asked for


def lay_out(ui: Ui, level: Level, banner: bool = False, numbers: bool = False) -> Layout:
    whole = ui.rect
    side = cut_right(whole, 360)
    ui.fill(cut_left(side, 1), theme.LINE)
    top, strip = cut_top(whole, 48), cut_top(whole, 84 if banner else 0)
    goals = cut_top(whole, strip_height(level))
    column = cut_right(whole, 366) if numbers else None
    if column:
        ui.fill(cut_left(column, 1), theme.LINE)
    foot, corner = cut_bottom(whole, HEADLINE + 70), cut_bottom(side, 66)
    for rect, colour in ((corner, theme.PANEL), (top, theme.INK), (strip, theme.INK), (goals, theme.INK)):
        ui.fill(rect, colour)
    tools, corner = Rect(foot.right - FOOT_PAD - 128, foot.bottom - 65, 128, 60), inset(corner, SIDE_PAD, 7)
    top, strip, goals = inset(top, 12, 0), inset(strip, 12, 4), inset(goals, 12, 0).move(0, -2)
    return Layout(top, strip, whole, foot, tools, side, corner.move(0, -2), goals, column)


class BoardFrame:
    """A board with its camera controls, ground overlay and playback speed."""

    def __init__(self, app: App) -> None:
        self.app = app
        self.board = BoardView(sound=lambda name: app.sound.play(name))
        self.board.ground = True
        self.threats = False  # the threat overlay
        self.pace = 1
        self.regions = CachedRegions()
        self.tracking = True
        """The camera follows the fight, until the player pans or zooms."""
        self._view: View | None = None
        self._focus: str | None = None
        self._framed: Framing | None = None
        self._reframe_due = False

    def show(self, view: View, focus: str | None = None) -> None:
        """Show the position at the start of a round. If not all the fighting fits, it is that round `focus`."""
        self.board.show(view)
        self._view, self._focus, self._reframe_due = view, focus or self._focus, True

    def play(self, level: Level, fought: Round, names: Mapping[str, str]) -> Playback:
        self.regions = CachedRegions()
        self.show(View(level, fought.before))
        return Playback(self.board, level, fought, names)

    def steer(self, ui: Ui, layout: Layout, drags: tuple[int, ...] = (1, 2, 3)) -> Pointer:
        """Pan and zoom. `drags` are the mouse buttons that pan."""
        board, settings = self.board, self.app.settings
        board.text_scale, board.reduced_motion = ui.scale, settings.reduced_motion
        board.speed = settings.animation_speed * self.pace
        camera, pointer = board.camera, ui.area(layout.board, "board")
        if camera.rect != ui.px(layout.board):
            self._framed, self._reframe_due = None, True
        camera.place(ui.px(layout.board))
        if self._reframe_due and self.tracking and self._view:
            self._frame(framing(self._view, layout.board.size, self._focus, self._framed), ui.scale)
        self._reframe_due, before = False, (camera.origin, camera.size)
        if pointer.held and pointer.button in drags and any(pointer.drag):
            camera.pan(*pointer.drag)
        camera.scroll(pointer.wheel, pointer.slide, ui.input.mouse_px)
        for key, (across, down) in keys.PANS.items():
            if ui.pressed(key, repeat=True):
                camera.pan(-across * _PAN * ui.scale, -down * _PAN * ui.scale)
        self.tracking &= before == (camera.origin, camera.size)
        if board.busy:
            ui.animate()
        return pointer

    def tools(self, ui: Ui, layout: Layout) -> Rect:
        """Returns the place that is left for one more button."""
        board, row = self.board, layout.tools.copy()
        spare, ground = columns(cut_top(row, 28, 4), 2, 4)
        if ui.button(ground, "Ground", key=keys.GROUND, selected=board.ground, size=13, tip=_GROUND_TIP):
            board.ground = not board.ground
        out, whole, closer = columns(row, (1, 1.5, 1), 4)
        for rect, name, icon, key, notches in (
            (out, "Zoom out", "minus", keys.ZOOM_OUT, -1),
            (closer, "Zoom in", "plus", keys.ZOOM_IN, 1),
        ):
            if ui.button(rect, "", id=name, icon=icon, tip=name) | ui.pressed(key, repeat=True):
                board.camera.zoom(notches)
                self.tracking = False
        if ui.button(whole, "Map", key=keys.FIT, size=13, tip="Show the whole map; again, to follow the fight."):
            self.tracking = self._reframe_due = board.camera.fitted
            self._frame(None, ui.scale)
        return spare

    def _frame(self, framed: Framing | None, scale: float) -> None:
        camera, self._framed = self.board.camera, framed
        camera.look_at(framed.area.center, round(framed.size * scale)) if framed else camera.fit()

    def pace_button(self, ui: Ui, rect: Rect) -> None:
        if ui.button(rect, f"Speed ×{self.pace}", id="Pace", key=keys.FASTER, tip="How fast rounds are shown."):
            self.pace = PACES[(PACES.index(self.pace) + 1) % len(PACES)]


_GROUND_TIP = (
    "Show where walls and trees leave no room for a long weapon. On hatched ground a fight is at 1 tile only, and on "
    "dotted ground at up to 2. The manual calls these Tight and Restricted, and the rest Open."
)


def ground_key(ui: Ui, rect: Rect) -> None:
    """What the overlay's patterns mean."""
    for ground, cell in zip(GROUNDS, columns(rect, 3, 4), strict=True):
        swatch = centred(cut_left(cell, 26, 5), 26, 26)
        ui.image(pictures.ground_swatch(ground, ui.px(swatch).w), swatch)
        ui.label(cut_top(cell, cell.h // 2 + 1), room_text(ground), 13, bold=True, terms=False)
        ui.label(cell, ground.capitalize(), 12, theme.MUTED)


def top_bar(
    ui: Ui, rect: Rect, level: Level, state: State, side: Side | None, names: Mapping[str, str], task: str = ""
) -> None:
    """The round, the objective and its progress: as `side` sees them, or with None as a spectator does."""
    has_strip, level = strip_height(level) > 0, known_level(level, state)
    if not task:
        _round_counter(ui, inset(cut_right(rect, 150, 14), 0, 3), level, state)
    if level.objective and not has_strip and (achieved := progress(level, state, names)):
        bar, seeker = centred(cut_right(rect, 160, 14), 160, 24), level.objective.side
        ui.progress(bar, achieved[1], theme.SIDES[seeker], achieved[0])
        ui.tip(
            bar, f"{goal_of(level, seeker, names)}. When this bar is full, {seeker.capitalize()} has won.", "Objective"
        )
    side = side or (level.objective.side if level.objective else level.defender or "red")
    emblem = centred(cut_left(rect, 28, 10), 28, 28)
    ui.image(pictures.side_emblem(side, ui.px(emblem).w), emblem)
    rect = inset(rect, 0, 3)
    ui.label(cut_top(rect, 18), level.name or "Skirmish", 14, theme.GOLD, title=True, terms=False)
    goal = [Run(f"{side.capitalize()}: ", theme.SIDES[side], True), Run(task or goal_of(level, side, names, state))]
    if has_strip and ui.text_width(goal, 14) > rect.w:
        seeks = any(each.side == side and not each.bonus for each in level.objectives)
        goal[1] = Run("Meet any one of your objectives" if seeks else "Let the foe meet no objective")
    ui.label(rect, goal, 17, terms=False, tip=level.briefing or None)


def _round_counter(ui: Ui, rect: Rect, level: Level, state: State) -> None:
    ui.tip(rect, f"If nobody has won by the end of round {level.last_round}, {at_the_limit(level)}.", "Round limit")
    late = level.last_round - state.round < 3 and not state.result
    text = f"Round {state.round} of {level.last_round}"
    ui.label(cut_top(rect, 24), text, 19, theme.WARN if late else theme.TEXT, bold=True, align="right", terms=False)
    ui.label(rect, at_the_limit(level), 13, theme.MUTED, align="right", terms=False)
