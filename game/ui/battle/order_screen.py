"""The battle screen while a player gives orders: the board's input, the panel, and the bar of orders."""

from collections.abc import Collection, Mapping, Sequence

import pygame
from pygame import Rect

from game.modes.coach import Banner
from game.modes.narration import Beat
from game.modes.plan import Plan
from game.rules.orders import Action
from game.rules.terrain import Tile
from game.ui import theme
from game.ui.battle import keys
from game.ui.battle.duel_odds import DuelOdds
from game.ui.battle.hints import Hints
from game.ui.battle.order_bar import band_row, order_buttons, status_line
from game.ui.battle.order_marks import order_marks
from game.ui.battle.ordering import Ordering
from game.ui.battle.pair_panel import PairPanel
from game.ui.battle.stage import Layout, Stage, ground_key
from game.ui.battle.story import draw_log
from game.ui.board import marks
from game.ui.widgets import Pointer, Ui, cut_bottom, cut_right, cut_top

_DUEL_LINE = 22
_DRAG = 8  # units that the mouse may slip in a click


class OrderScreen:
    def __init__(
        self,
        stage: Stage,
        panel: PairPanel,
        plan: Plan,
        seed: int,
        names: Mapping[str, str],
        last: Sequence[Beat],
        first: str | None = None,
    ) -> None:
        self.stage, self.panel, self.names, self.last = stage, panel, names, last
        self.turn = Ordering(plan, first)
        self.duels = DuelOdds(stage.app.workers, plan.view)
        self.hints = Hints(stage.app.workers, plan.view, plan.side, seed)
        self._mouse: tuple[int, int] | None = None
        self._pressed_at: tuple[int, int] | None = None
        self._dragging = False

    def draw(self, ui: Ui, layout: Layout, banner: Banner | None) -> None:
        turn, board = self.turn, self.stage.board
        highlight = banner.highlight if banner else ()
        pointer = self.stage.steer(ui, layout, drags=(2, 3) if self._dragging else (2,))
        if ui.live:
            self._mouse_input(ui, pointer)
            self._key_input(ui)
        shown = list(order_marks(turn, self.hints, self.names))
        if banner and banner.tiles:
            shown += marks.Tint(tuple(banner.tiles), marks.WHITE), marks.Outline(tuple(banner.tiles), marks.WHITE)
        board.draw(ui.surface, ui.px(layout.board), shown)
        self._lasso(ui, layout, pointer)
        bar = layout.bar.copy()
        status, band = cut_top(bar, 30, 2), cut_top(bar, 30, 6)
        trying = order_buttons(ui, bar, turn, self.names, highlight)
        cut_right(band, layout.tools.w, 4)
        self._hint_buttons(ui, band)
        band_row(ui, band, turn, self.names, board.camera)
        status_line(ui, status, turn, self.hints, trying, self.names)
        self._panel(ui, layout.panel.copy(), trying, highlight)

    def _panel(self, ui: Ui, room: Rect, trying: Action | None, highlight: Collection[str]) -> None:
        turn, (fighter, foe) = self.turn, self.turn.pair()
        view, engaged = turn.view, foe in turn.view.bouts[fighter]
        room.h -= _DUEL_LINE
        clicked = self.panel.draw(
            ui, room, view, fighter, foe, self.names, orders=turn.plan.orders, trying=trying, highlight=highlight
        )
        if clicked:
            turn.choose(fighter)
            ui.play("click" if turn.give(clicked, foe) else "refuse")
        room.h += _DUEL_LINE
        self.duels.draw(ui, room, (fighter, foe))
        if not engaged and view.level.rules.options.ranges:
            ground_key(ui, cut_bottom(room, 34, 8))
        last = [beat for beat in self.last if beat.test and {fighter, foe} & {*beat.fighters}] if engaged else self.last
        if last and room.h >= 66:
            ui.heading(cut_top(room, 22, 4), "Last round")
            draw_log(ui, room, view.level, last, self.names)
        elif view.level.briefing and not engaged:
            ui.heading(cut_top(room, 22, 4), "Briefing")
            ui.paragraph(room, view.level.briefing, 15, theme.MUTED)

    def _hint_buttons(self, ui: Ui, row: Rect) -> None:
        hints, turn = self.hints, self.turn
        tip = "What the master would order, and why."
        if ui.button(cut_right(row, 74, 8), "Hint", key=keys.HINT, selected=hints.shown, size=14, tip=tip):
            hints.toggle()
            turn.notice = ""

    def _mouse_input(self, ui: Ui, pointer: Pointer) -> None:
        turn, camera = self.turn, self.stage.board.camera
        # Where the mouse was left is not pointing: it may be where the other player left it.
        moved, self._mouse = self._mouse not in (None, ui.mouse_px), ui.mouse_px
        tile = self._tile_at(ui.mouse_px) if pointer.hovered else None
        if moved or pointer.pressed or (turn.cursor and not turn.by_keys):
            turn.notice = turn.notice if tile == turn.cursor else ""
            turn.cursor, turn.by_keys = tile, False
        if pointer.pressed:
            self._pressed_at, self._dragging = ui.mouse_px, False
        if self._pressed_at is None or not (pointer.held or pointer.released):
            return
        first = self._tile_at(self._pressed_at)
        grabbed = turn.occupants.get(first) if first else None
        own = pointer.button == 1 and grabbed in turn.plan.band
        self._dragging |= pygame.Vector2(self._pressed_at).distance_to(ui.mouse_px) > _DRAG * ui.scale
        dragged = self._dragging and not (own and tile == first)
        if dragged and own and grabbed and grabbed not in turn.chosen:
            turn.choose(grabbed)
        if dragged and not own:
            turn.cursor = None
        if not pointer.released:
            return
        if dragged and pointer.button == 1 and not own:
            box = _spanning(self._pressed_at, ui.mouse_px)
            turn.choose(
                *(id_ for id_ in turn.plan.band if box.collidepoint(camera.centre_of(turn.view.fighters[id_].at)))
            )
        elif tile and pointer.button != 2 and (own or not dragged):
            add = bool(ui.mods & (pygame.KMOD_SHIFT | pygame.KMOD_CTRL))
            ui.play("select" if turn.act(tile, add, go=dragged or pointer.button == 3) else "refuse")
        self._pressed_at, self._dragging = None, False

    def _tile_at(self, pixel: tuple[int, int]) -> Tile | None:
        return self.stage.board.camera.tile_at(pixel)

    def _lasso(self, ui: Ui, layout: Layout, pointer: Pointer) -> None:
        if self._dragging and self._pressed_at and pointer.button == 1 and self.turn.cursor is None:
            box = _spanning(self._pressed_at, ui.mouse_px).clip(ui.px(layout.board))
            pygame.draw.rect(ui.surface, theme.GOLD, box, ui.thickness(2))

    def _key_input(self, ui: Ui) -> None:
        turn, camera = self.turn, self.stage.board.camera
        for key, way in keys.WAYS.items():
            if ui.pressed(key, repeat=True):
                camera.reveal(turn.move_cursor(*way))
        for key, by in ((keys.NEXT_FIGHTER, 1), (keys.LAST_FIGHTER, -1)):
            if ui.pressed(key, repeat=True):
                turn.by_keys = True
                turn.choose_next(by)
                camera.reveal(turn.view.fighters[turn.fighter].at)
                ui.play("select")
        for key in (keys.ACT, keys.ADD):
            if ui.pressed(key) and turn.cursor:
                ui.play("select" if turn.act(turn.cursor, add=key is keys.ADD) else "refuse")
        if ui.pressed(keys.NEXT_FOE):
            turn.by_keys = True
            ui.play("select" if turn.next_foe() else "refuse")
        for action, key in keys.ORDERS.items():
            if ui.pressed(key):
                turn.by_keys, foe = True, None if turn.pointed in turn.plan.band else turn.pointed
                ui.play("click" if turn.give(action, foe) else "refuse")


def _spanning(a: tuple[int, int], b: tuple[int, int]) -> Rect:
    return Rect(a, (1, 1)).union(Rect(b, (1, 1)))
