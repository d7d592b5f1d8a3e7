"""The board of a bout: framed on the fight, with the range between the pair or the tiles that the keys lead to."""

from collections.abc import Sequence

from pygame import Rect

from game.modes.duel.orders import destinations
from game.rules.level import Side
from game.rules.terrain import Tile
from game.rules.view import View
from game.text.numbers import tiles
from game.ui.board import marks
from game.ui.board.view import BoardView
from game.ui.screens.duel.devices import Devices
from game.ui.screens.duel.pending_orders import PendingOrders
from game.ui.widgets import Ui, theme

_WHOLE = 21, 13  # a map of up to so many tiles is shown whole
_MARGIN = 3


class DuelBoard:
    def __init__(self, board: BoardView, humans: Sequence[Side]) -> None:
        self.board, self.humans = board, humans
        self._framed: View | None = None

    def draw(self, ui: Ui, rect: Rect, turn: PendingOrders, devices: Devices, playing: bool) -> None:
        board, view = self.board, turn.view
        if view is not self._framed:
            self._framed = view
            self._frame(view)
        shown = [] if playing else self._marks(turn, devices)
        if ui.area(rect, "board").hovered and not playing and (pointed := board.fighter_at(ui.input.mouse_px)):
            shown.append(marks.ReachMark(pointed))
        board.text_scale = ui.scale
        board.draw(ui.surface, ui.px(rect), shown)
        if board.busy:
            ui.animate()

    def _frame(self, view: View) -> None:
        """Frame a small arena's floor and the wall behind it; on a larger level, only the two fighters."""
        if view.board.width <= _WHOLE[0] and view.board.height <= _WHOLE[1]:
            self.board.camera.frame([(x, y - above) for x, y in view.board.floor() for above in (0, 1)], 0)
        else:
            self.board.camera.frame(view.sides, _MARGIN)

    def _marks(self, turn: PendingOrders, devices: Devices) -> list[marks.Mark]:
        red, blue = turn.men["red"], turn.men["blue"]
        if pair := turn.view.engagements.get(red, {}).get(blue):
            return [marks.Link(red, blue, tiles(pair.footing.gap.distance))]
        caps: dict[Tile, list[tuple[Side, str]]] = {}
        for side in self.humans:
            for key, tile in destinations(turn.choices[side]).items():
                caps.setdefault(tile, []).append((side, devices.cap(side, key)))
        shown: list[marks.Mark] = []
        for tile, keys in caps.items():
            colour = theme.SIDES[keys[0][0]] if len({side for side, _ in keys}) == 1 else theme.WHITE
            shown += [marks.Outline([tile], colour), marks.Label(tile, " ".join(cap for _, cap in keys))]
        return shown
