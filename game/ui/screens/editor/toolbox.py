"""The strip of tools and terrain beside the map."""

from pygame import Rect

from game.editor.state import EditorState
from game.editor.tools import MOST_SIZE, PAINT_TOOLS, TOOL_SIDES, Tool
from game.rules.terrain import Terrain
from game.ui.board import pictures
from game.ui.screens.editor import forms, keys
from game.ui.shell.keys import KeyAction
from game.ui.widgets import Ui, centred, cut_bottom, cut_left, cut_right, cut_top, grid, inset, theme

WIDTH = 164
_TWO_ENDS = "{use} at each end, arrows between. Esc cancels."
_HOLD = "{use} uses it here. Hold {use} and move to go on."
_PLACE = "Click or drag to put fighters down. Right-click removes."
HINTS = {
    Tool.SELECT: (
        "Drag a fighter to move him, {ctrl}-drag to copy him.",
        "{use} picks a fighter up, and puts him down.",
    ),
    Tool.BRUSH: ("Drag to paint, right-drag to erase. Fighters can be dragged.", _HOLD),
    Tool.LINE: ("Drag a straight line, as thick as the brush.", _TWO_ENDS),
    Tool.RECTANGLE: ("Drag a solid block of the chosen terrain.", _TWO_ENDS),
    Tool.ROOM: ("Drag out walls round an indoor floor.", _TWO_ENDS),
    Tool.FILL: ("Click to repaint a whole patch of one terrain.", "{use} repaints the patch under the cursor."),
    Tool.ERASE: ("Drag to clear fighters, goal tiles or obstacles.", _HOLD),
    Tool.GOAL: ("Drag to mark the objective's goal tiles, or to clear them.", _HOLD),
    Tool.RED: (_PLACE, _HOLD),
    Tool.BLUE: (_PLACE, _HOLD),
}
"""Each tool's hint for the mouse, and for the keyboard."""

_BARRIER = "A barrier: it stops feet and lines, and cramps the ground beside it."
_TERRAIN_TIPS = {
    Terrain.WALL: _BARRIER,
    Terrain.PILLAR: _BARRIER,
    Terrain.TREE: _BARRIER,
    Terrain.OUTDOORS: "Floor. It is Open ground wherever no barrier is next to it.",
    Terrain.INDOORS: "Floor under a roof. It is Restricted ground at best.",
    Terrain.WATER: "Stops feet only: long weapons reach across it.",
    Terrain.PIT: "Stops feet only, and a shield rush can drive a man into it.",
}


def draw_toolbox(ui: Ui, rect: Rect, state: EditorState) -> None:
    ui.block(rect)
    ui.fill(rect, theme.PANEL)
    inner = inset(rect, 8, 8)
    for tool, cell in zip(Tool, grid(cut_top(inner, 5 * 58, 6), 2, 5, 4), strict=True):
        if _tool(ui, cell, state, tool):
            state.tool, state.stroke = tool, None
            ui.blur()  # the arrows go back to the map
    forms.section(ui, inner, "Terrain")
    for terrain in Terrain:
        if _terrain(ui, cut_top(inner, 32, 3), terrain, terrain is state.terrain, state.tool in PAINT_TOOLS):
            state.choose_terrain(terrain)
            ui.blur()
    cut_top(inner, 2)
    forms.section(ui, inner, "Brush size")
    size = state.size + ui.pressed(keys.LARGER, repeat=True) - ui.pressed(keys.SMALLER, repeat=True)
    tip = f"For Brush, Line, Erase and Goal. Keys: {ui.keys.cap(keys.SMALLER)} and {ui.keys.cap(keys.LARGER)}"
    size = min(max(size, 1), MOST_SIZE)
    state.size = ui.stepper(forms.line(inner), "size", size, 1, MOST_SIZE, name=lambda n: f"{n} × {n}", tip=tip)


def _tool(ui: Ui, cell: Rect, state: EditorState, tool: Tool) -> bool:
    key, chosen = keys.TOOLS[tool], state.tool is tool
    pressed = ui.button(cell, "", id=f"tool {tool}", key=key, selected=chosen, tip=HINTS[tool][0])
    face = inset(cell, 3)
    _cap(ui, Rect(face.topleft, (16, 15)), key)
    ui.label(cut_bottom(face, 17), tool, 13, theme.TEXT if chosen else theme.MUTED, align="centre", terms=False)
    if side := TOOL_SIDES.get(tool):
        ui.image(pictures.side_emblem(side, round(26 * ui.scale)), face)
    else:
        ui.icon(centred(face, 24, 24), f"editor/{tool.lower()}", theme.GOLD if chosen else theme.TEXT)
    return pressed


def _terrain(ui: Ui, rect: Rect, terrain: Terrain, chosen: bool, in_use: bool) -> bool:
    name, key = terrain.name.capitalize(), keys.TERRAINS[terrain]
    tip, lit = _TERRAIN_TIPS[terrain], chosen and in_use
    pressed = ui.button(rect, "", id=f"terrain {name}", key=key, selected=lit, flat=not chosen, tip=tip)
    face = inset(rect, 4, 3)
    swatch = cut_left(face, face.h, 8)
    ui.image(pictures.terrain_swatch(terrain, ui.px(swatch).w), swatch)
    _cap(ui, cut_right(face, 18), key)
    ui.label(face, name, 15, bold=chosen, terms=False)
    return pressed


def _cap(ui: Ui, rect: Rect, key: KeyAction) -> None:
    if len(cap := ui.keys.cap(key)) == 1:
        ui.label(rect, cap, theme.TINY, theme.FAINT, bold=True, align="centre", terms=False)
