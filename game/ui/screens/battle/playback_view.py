"""The screen while a round is played back, in a battle or a replay."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from game.rules.events import Tested
from game.ui.parts import reveal
from game.ui.screens.battle import keys
from game.ui.screens.battle.board_frame import FOOT_PAD, SIDE_PAD, BoardFrame, Layout
from game.ui.screens.battle.moments import Stage
from game.ui.screens.battle.playback import Playback
from game.ui.screens.battle.round_log import draw_exchange, draw_so_far, exchange_height, with_names
from game.ui.widgets import Text, Ui, centred, columns, cut_bottom, cut_top, inset, rows, theme
from game.ui.widgets.cached_regions import CachedRegions

_LINE = 26  # of a reveal in one line
_LINES_WIDTH = 740
_CAPTION = 20


def draw_playback(ui: Ui, layout: Layout, board_frame: BoardFrame, playback: Playback) -> Rect:
    """The board with its reveal, and the round so far beside it. Returns the foot's row for buttons, unpainted."""
    board_frame.steer(ui, layout)
    playback.close_ups = board_frame.tracking
    board_frame.board.draw(ui.surface, ui.px(layout.board), playback.marks())
    regions, log = board_frame.regions, layout.side.copy()
    _draw_moment(ui, layout.board, playback, regions)
    rolls = cut_top(log, exchange_height(playback) + 10)
    rolls_room, log_room = inset(rolls, SIDE_PAD, 0).move(0, 10), inset(log, SIDE_PAD, 0)
    told = playback, len(playback.told), playback.done
    regions.begin(ui)
    regions.show(ui, "rolls", rolls, told, lambda: draw_exchange(ui, rolls_room, playback), theme.PANEL)
    regions.show(ui, "log", log, told, lambda: draw_so_far(ui, log_room, playback), theme.PANEL)
    if not playback.resting:
        ui.animate()
    return centred(layout.foot, layout.foot.w - 2 * FOOT_PAD, 60)


def _draw_moment(ui: Ui, board: Rect, playback: Playback, regions: CachedRegions) -> None:
    """Along the foot of the board: the current reveal, and above it the words once the action is over."""
    moment, level, names, room = playback.moment, playback.level, playback.names, inset(board, 10, 8)
    tests, width = moment.tests, min(reveal.SIZE[0], room.w)
    if len(tests) == 1:
        place = cut_bottom(room, reveal.SIZE[1] * width / reveal.SIZE[0], 6)
        reveal.draw_box(ui, box := centred(place, width, place.h))
    elif tests:
        place = cut_bottom(room, _LINE * len(tests) + 12, 6)
        ui.box(box := centred(place, min(room.w, _LINES_WIDTH), place.h), theme.INK, theme.LINE, 10)
    if tests:
        paint = partial(_draw_reveals, ui, box, playback)
        regions.show_over(ui, "reveal", inset(box, 5), (tests, playback.progress), paint, theme.INK)
    if playback.stage is Stage.WORDS:
        text = with_names(level, moment.text, moment.fighters[:6], names)
        width = min(room.w - 32, ui.text_width(text, _CAPTION) + 8)
        place = cut_bottom(room, ui.paragraph_height(text, width, _CAPTION, terms=False) + 12)
        rim = theme.BAD if moment.fells else theme.GOLD if moment.news else theme.LINE
        ui.box(box := centred(place, width + 32, place.h), theme.INK, rim, 10, 2 if moment.news else 1)
        ui.paragraph(inset(box, 16, 6), text, _CAPTION, align="centre", terms=False)


def _draw_reveals(ui: Ui, box: Rect, playback: Playback) -> None:
    tests, level, names = playback.moment.tests, playback.level, playback.names
    if len(tests) == 1:
        reveal.draw_reveal(ui, box, level, tests[0], names, playback.progress, _red_is_right(playback, tests[0]))
    else:
        for test, line in zip(tests, rows(inset(box, 8, 6), len(tests), 0), strict=True):
            reveal.draw_reveal_line(ui, line, level, test, names, playback.progress)


def _red_is_right(playback: Playback, test: Tested) -> bool:
    """Whether Red's fighter stood to the right of Blue's, so that the reveal can match the board."""
    at = {man.id: man.at for man in playback.round.before.fighters}
    return at[test.first.fighter][0] > at[test.second.fighter][0]


def fitted(ui: Ui, room: Rect, text: Text, sizes: Sequence[int]) -> None:
    """Draw text in the first of the sizes at which it fits, centred vertically."""
    size = next((size for size in sizes if ui.paragraph_height(text, room.w, size) <= room.h), sizes[-1])
    ui.paragraph(centred(room, room.w, min(room.h, ui.paragraph_height(text, room.w, size))), text, size)


def step_buttons(ui: Ui, row: Rect, board_frame: BoardFrame, paused: bool) -> tuple[int, bool]:
    """Returns by how many moments to step, and whether it is paused. A step back pauses."""
    back, pause, on, pace = columns(Rect(row.x, row.y, min(row.w, 500), row.h), 4, 5)
    by = -ui.button(back, "Previous", id="Step back", key=keys.LEFT, tip="The exchange before.")
    paused ^= ui.button(pause, "Play" if paused else "Pause", id="Pause", key=keys.PAUSE, selected=paused)
    by += ui.button(on, "Next", id="Step on", key=keys.RIGHT, tip="The next exchange.") | ui.pressed(keys.ACT)
    board_frame.pace_button(ui, pace)
    return by, paused or by < 0
