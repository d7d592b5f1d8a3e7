"""The screen while a round is played back, in a battle or a replay."""

from collections.abc import Sequence

from pygame import Rect

from game.ui.screens.battle import keys
from game.ui.screens.battle.board_frame import FOOT_PAD, SIDE_PAD, BoardFrame, Layout
from game.ui.screens.battle.playback import Playback
from game.ui.screens.battle.round_log import coloured, draw_exchange, draw_so_far, exchange_height
from game.ui.widgets import Text, Ui, centred, columns, cut_bottom, cut_top, inset, theme


def draw_playback(ui: Ui, layout: Layout, board_frame: BoardFrame, playback: Playback) -> Rect:
    """The board, the rolls and the sentence. Returns the row that is left for buttons."""
    board_frame.steer(ui, layout)
    board_frame.board.draw(ui.surface, ui.px(layout.board), playback.marks())
    foot, moment = layout.foot.copy(), (playback, playback.index, playback.done)
    row = cut_bottom(foot, 74)

    def paint_sentence() -> None:
        board_frame.tools(ui, layout)
        room = Rect(foot.x + FOOT_PAD, foot.y + 3, layout.tools.x - foot.x - 2 * FOOT_PAD, foot.h - 4)
        fitted(ui, room, coloured(playback.level, playback.beat, playback.names), (21, 18, 15))

    regions, log = board_frame.regions, layout.side.copy()
    rolls = cut_top(log, exchange_height(playback) + 10)
    rolls_room, log_room = inset(rolls, SIDE_PAD, 0).move(0, 10), inset(log, SIDE_PAD, 0)
    regions.begin(ui)
    regions.show(ui, "sentence", foot, (moment, board_frame.board.ground), paint_sentence, theme.BACK)
    regions.show(ui, "rolls", rolls, moment, lambda: draw_exchange(ui, rolls_room, playback), theme.PANEL)
    regions.show(ui, "log", log, moment, lambda: draw_so_far(ui, log_room, playback), theme.PANEL)
    if not (playback.paused or playback.done):
        ui.animate()
    ui.fill(row, theme.BACK)
    return Rect(row.x + FOOT_PAD, row.y + 4, row.w - 2 * FOOT_PAD, 60)


def fitted(ui: Ui, room: Rect, text: Text, sizes: Sequence[int]) -> None:
    """Draw text in the first of the sizes at which it fits, centred vertically."""
    size = next((size for size in sizes if ui.paragraph_height(text, room.w, size) <= room.h), sizes[-1])
    ui.paragraph(centred(room, room.w, min(room.h, ui.paragraph_height(text, room.w, size))), text, size)


def step_buttons(ui: Ui, row: Rect, board_frame: BoardFrame, paused: bool) -> tuple[int, bool]:
    """Returns by how many beats to step, and whether it is paused. A step back pauses."""
    back, pause, on, pace = columns(Rect(row.x, row.y, min(row.w, 500), row.h), 4, 5)
    by = -ui.button(back, "Previous", id="Step back", key=keys.LEFT, tip="The exchange before.")
    paused ^= ui.button(pause, "Play" if paused else "Pause", id="Pause", key=keys.PAUSE, selected=paused)
    by += ui.button(on, "Next", id="Step on", key=keys.RIGHT, tip="The next exchange.") | ui.pressed(keys.ACT)
    board_frame.pace_button(ui, pace)
    return by, paused or by < 0
