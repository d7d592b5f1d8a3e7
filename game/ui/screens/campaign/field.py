"""A battle's map before the fighting, with its ground marked and a tooltip on each fighter."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import Rect

from game.rules.level import Fighter, Level
from game.rules.notation import weapon_name
from game.rules.terrain import Tile
from game.text.kits import extras, weapon_details
from game.ui.board.marks import Mark
from game.ui.board.view import BoardView
from game.ui.widgets import Pointer, Ui, centred, theme


class Pointed(NamedTuple):
    pointer: Pointer
    tile: Tile | None
    fighter: Fighter | None


class Field:
    """Give it only a known level, or it shows the ambush."""

    def __init__(self) -> None:
        self.board = BoardView()
        self.board.badges, self.board.bold_ground = False, True

    def point(self, ui: Ui, rect: Rect, level: Level, focusable: bool = False) -> Pointed:
        """What the mouse is on."""
        board, pointer = self.board, ui.area(rect, "board", focusable)
        board.show(level)
        board.text_scale = ui.scale
        board.camera.place(ui.px(rect))
        tile = board.camera.tile_at(ui.input.mouse_px) if pointer.hovered else None
        return Pointed(pointer, tile, next((man for man in level.fighters if man.at == tile), None))

    def draw(self, ui: Ui, rect: Rect, level: Level, pointed: Pointed, marks: Sequence[Mark] = ()) -> None:
        board, (pointer, _, man) = self.board, pointed
        board.show(level)
        board.draw(ui.surface, ui.px(rect), list(marks))
        ui.box(rect, None, theme.WHITE if pointer.focused else theme.LINE, 0)
        if man and not pointer.held:
            spot = centred(Rect(ui.units(board.camera.centre_of(man.at)), (0, 0)), 44, 44)
            body = ", ".join(filter(None, (f"Health {man.kit.health}", extras(man.kit))))
            title = man.name or weapon_name(man.kit.weapon)
            ui.tip(spot, f"{body}\n{weapon_details(level.rules, man.kit)}", title, pointer.id)
        if board.busy:
            ui.animate()
