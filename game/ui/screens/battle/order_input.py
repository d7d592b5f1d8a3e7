"""The mouse and the keys on the board, while orders are given."""

import pygame
from pygame import Rect

from game.ui.board.camera import Camera
from game.ui.screens.battle import keys
from game.ui.screens.battle.ordering import Ordering
from game.ui.widgets import Pointer, Ui, theme

_DRAG_THRESHOLD = 8  # units that the mouse may move in a click


class OrderInput:
    def __init__(self, turn: Ordering, camera: Camera) -> None:
        self.turn, self.camera = turn, camera
        self.dragging = False
        self._mouse: tuple[int, int] | None = None
        self._pressed_at: tuple[int, int] | None = None

    def mouse(self, ui: Ui, pointer: Pointer) -> None:
        turn, camera = self.turn, self.camera
        # A mouse that has not moved sets no cursor: it may be where the other player left it.
        moved, self._mouse = self._mouse not in (None, ui.input.mouse_px), ui.input.mouse_px
        tile = camera.tile_at(ui.input.mouse_px) if pointer.hovered else None
        if moved or pointer.pressed or (turn.cursor and not turn.by_keys):
            turn.notice = turn.notice if tile == turn.cursor else ""
            turn.cursor, turn.by_keys, turn.onward = tile, False, ui.input.adding
        if pointer.pressed:
            self._pressed_at, self.dragging = ui.input.mouse_px, False
        if self._pressed_at is None or not (pointer.held or pointer.released):
            return
        first = camera.tile_at(self._pressed_at)
        grabbed = turn.occupants.get(first) if first else None
        own = pointer.button == 1 and grabbed in turn.plan.band
        self.dragging |= pygame.Vector2(self._pressed_at).distance_to(ui.input.mouse_px) > _DRAG_THRESHOLD * ui.scale
        dragged = self.dragging and not (own and tile == first)
        if dragged and own and grabbed and grabbed not in turn.chosen:
            turn.choose(grabbed)
        if dragged and not own:
            turn.cursor = None
        if not pointer.released:
            return
        if dragged and pointer.button == 1 and not own:
            box = _spanning(self._pressed_at, ui.input.mouse_px)
            turn.choose(
                *(id_ for id_ in turn.plan.band if box.collidepoint(camera.centre_of(turn.view.fighters[id_].at)))
            )
        elif tile and pointer.button != 2 and (own or not dragged):
            add = ui.input.adding
            ui.play("select" if turn.act(tile, add, go=dragged or pointer.button == 3) else "refuse")
        self._pressed_at, self.dragging = None, False

    def draw_lasso(self, ui: Ui, pointer: Pointer) -> None:
        if self.dragging and self._pressed_at and pointer.button == 1 and self.turn.cursor is None:
            box = _spanning(self._pressed_at, ui.input.mouse_px).clip(self.camera.rect)
            pygame.draw.rect(ui.surface, theme.GOLD, box, ui.thickness(2))

    def keyboard(self, ui: Ui) -> None:
        turn, camera = self.turn, self.camera
        for key, way in keys.WAYS.items():
            if ui.pressed(key, repeat=True):
                camera.reveal(turn.move_cursor(*way))
        for key, by in ((keys.NEXT_FIGHTER, 1), (keys.LAST_FIGHTER, -1)):
            if ui.pressed(key, repeat=True):
                turn.by_keys = True
                turn.choose_next(by)
                ui.play("select")
        for key in (keys.ACT, keys.ADD):
            if ui.pressed(key) and turn.cursor:
                ui.play("select" if turn.act(turn.cursor, add=key is keys.ADD) else "refuse")
        if ui.pressed(keys.NEXT_FOE):
            turn.by_keys = True
            ui.play("select" if turn.next_foe() else "refuse")
        if ui.pressed(keys.EVERYONE):
            turn.choose_free()
            ui.play("select")
        if ui.pressed(keys.HOLD):
            turn.hold()
            ui.play("click")
        if ui.pressed(keys.RELIEVE):
            ui.play("click" if turn.relieve() else "refuse")
        for action, key in keys.ORDERS.items():
            if ui.pressed(key):
                turn.by_keys, foe = True, None if turn.pointed in turn.plan.band else turn.pointed
                ui.play("click" if turn.give(action, foe) else "refuse")


def _spanning(a: tuple[int, int], b: tuple[int, int]) -> Rect:
    return Rect(a, (1, 1)).union(Rect(b, (1, 1)))
