"""The screen while a round is being shown, in a battle or a replay."""

from pygame import Rect

from game.ui.battle import keys
from game.ui.battle.playback import Playback
from game.ui.battle.stage import Layout, Stage
from game.ui.battle.story import coloured, draw_story
from game.ui.widgets import Ui, centred, columns, cut_bottom, cut_right, inset


def draw_showing(ui: Ui, layout: Layout, stage: Stage, playback: Playback) -> Rect:
    """The board, the rolls and the sentence. Returns the row that is left for buttons."""
    stage.steer(ui, layout)
    stage.board.draw(ui.surface, ui.px(layout.board), playback.marks())
    stage.tools(ui, layout)
    draw_story(ui, layout.panel.copy(), playback)
    bar = layout.bar.copy()
    row = cut_bottom(bar, 60, 4)
    cut_right(bar, layout.tools.w, 12)
    text, bar = coloured(playback.level, playback.beat, playback.names), inset(bar, 0, 3)
    size = next((size for size in (21, 18) if ui.paragraph_height(text, bar.w, size) <= bar.h), 15)
    ui.paragraph(centred(bar, bar.w, min(bar.h, ui.paragraph_height(text, bar.w, size))), text, size)
    if stage.board.playing or not (playback.paused or playback.done):
        ui.animate()
    return row


def step_buttons(ui: Ui, row: Rect, stage: Stage, paused: bool) -> tuple[int, bool]:
    """Returns by how many beats to step, and whether it is paused. A step back pauses."""
    back, pause, on, pace = columns(Rect(row.x, row.y, min(row.w, 500), row.h), 4, 5)
    by = -ui.button(back, "Back", id="Step back", key=keys.LEFT, tip="The exchange before.")
    paused ^= ui.button(pause, "Play" if paused else "Pause", id="Pause", key=keys.PAUSE, selected=paused)
    by += ui.button(on, "Next", id="Step on", key=keys.RIGHT, tip="The next exchange.") | ui.pressed(keys.ACT)
    stage.pace_button(ui, pace)
    return by, paused or by < 0
