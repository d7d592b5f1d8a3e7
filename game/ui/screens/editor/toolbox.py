"""The strip of tools and terrain beside the map."""

from pygame import Rect

from game.editor.state import EditorState
from game.editor.tools import MOST_SIZE, PAINT_TOOLS, TOOL_SIDES, TOOLBOX, Tool
from game.rules.decor import PROP_TERRAIN, suited_terrain
from game.rules.terrain import Terrain
from game.ui.board import pictures
from game.ui.screens.editor import forms, keys
from game.ui.shell.keys import KeyAction
from game.ui.widgets import Ui, centred, cut_bottom, cut_left, cut_right, cut_top, grid, inset, rows, theme

WIDTH = 164
_TWO_ENDS = "{use} at each end, arrows between. Esc cancels."
_HOLD = "{use} uses it here. Hold {use} and move to go on."
_PLACE = "Click or drag to put fighters down. Right-click removes."
HINTS = {
    Tool.SELECT: (
        "Drag a fighter, {ctrl}-drag a copy, Shift-drag a region.",
        "{use} picks a fighter up, and puts him down.",
    ),
    Tool.BRUSH: ("Drag to paint, right-drag to erase. Fighters can be dragged.", _HOLD),
    Tool.LINE: ("Drag a straight line, as thick as the brush.", _TWO_ENDS),
    Tool.RECTANGLE: ("Drag a solid block of the chosen terrain.", _TWO_ENDS),
    Tool.ROOM: ("Drag out walls round an indoor floor.", _TWO_ENDS),
    Tool.FILL: ("Click to repaint a whole patch of one terrain.", "{use} repaints the patch under the cursor."),
    Tool.ERASE: ("Drag to clear fighters, marked tiles, props or obstacles.", _HOLD),
    Tool.GOAL: ("Drag to mark the objective's goal tiles, or to clear them.", _HOLD),
    Tool.RED: (_PLACE, _HOLD),
    Tool.BLUE: (_PLACE, _HOLD),
    Tool.MARK: ("Click or drag to mark, and again to clear.", "{use} marks or clears. Hold {use} and move to go on."),
    Tool.PROP: ("Drag over walls, pillars or trees to change their look. Straw goes on floors.", _HOLD),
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
    Terrain.SHUT_DOOR: "A barrier until somebody opens it, which ends his March.",
    Terrain.OPEN_DOOR: "Indoor floor until somebody shuts it.",
    Terrain.LOW_BARRIER: "A table, a fence or a barricade. It stops feet, but not a line or a swing.",
}


def draw_toolbox(ui: Ui, rect: Rect, state: EditorState) -> None:
    ui.block(rect)
    ui.fill(rect, theme.PANEL)
    inner = inset(rect, 8, 8)
    *cells, last = grid(cut_top(inner, 6 * 49, 2), 2, 6, 3)
    for tool, cell in zip(TOOLBOX, cells, strict=True):
        if _tool(ui, cell, state, tool):
            state.tool, state.stroke = tool, None
            ui.blur()  # the arrows go back to the map
    if _night(ui, last, state.level.decor.light == "night"):
        state.toggle_night()
    if ui.pressed(keys.NEXT_PROP):
        kinds = list(PROP_TERRAIN)
        state.tool, state.prop = Tool.PROP, kinds[(kinds.index(state.prop) + 1) % len(kinds)]
    forms.section(ui, inner, "Props" if state.tool is Tool.PROP else "Terrain")
    draw_list = _prop_list if state.tool is Tool.PROP else _terrain_list
    draw_list(ui, cut_top(inner, 7 * 35), state)
    cut_top(inner, 2)
    forms.section(ui, inner, "Brush size")
    size = state.size + ui.pressed(keys.LARGER, repeat=True) - ui.pressed(keys.SMALLER, repeat=True)
    tip = f"For Brush, Line, Erase, Goal and Prop. Keys: {ui.keys.cap(keys.SMALLER)} and {ui.keys.cap(keys.LARGER)}"
    size = min(max(size, 1), MOST_SIZE)
    state.size = ui.stepper(forms.line(inner), "size", size, 1, MOST_SIZE, name=lambda n: f"{n} × {n}", tip=tip)


def _terrain_list(ui: Ui, room: Rect, state: EditorState) -> None:
    for terrain, row in zip(Terrain, rows(room, len(Terrain), 1), strict=True):
        if _terrain(ui, row, terrain, terrain is state.terrain, state.tool in PAINT_TOOLS):
            state.choose_terrain(terrain)
            ui.blur()


def _prop_list(ui: Ui, room: Rect, state: EditorState) -> None:
    for kind, row in zip(PROP_TERRAIN, rows(room, len(PROP_TERRAIN), 1), strict=True):
        chosen, tip = kind == state.prop, f"A look for {suited_terrain(kind)}. It changes no rule."
        if ui.button(row, "", id=f"prop {kind}", selected=chosen, flat=not chosen, tip=tip):
            state.prop = kind
            ui.blur()
        face = inset(row, 4, 1)
        swatch = cut_left(face, face.h, 8)
        ui.image(pictures.prop_swatch(kind, ui.px(swatch).w), swatch)
        ui.label(face, kind.capitalize(), 15, bold=chosen, terms=False)
    for terrain, key in keys.TERRAINS.items():
        if ui.pressed(key):
            state.choose_terrain(terrain)


def _night(ui: Ui, cell: Rect, night: bool) -> bool:
    tip = "Moonlight, with torches and braziers lit. It changes no rule."
    pressed = ui.button(cell, "", id="Night", key=keys.NIGHT, selected=night, tip=tip)
    face = inset(cell, 3)
    _cap(ui, Rect(face.topleft, (16, 15)), keys.NIGHT)
    ui.label(cut_bottom(face, 17), "Night", 13, theme.TEXT if night else theme.MUTED, align="centre", terms=False)
    ui.icon(centred(face, 24, 24), "editor/night", theme.GOLD if night else theme.TEXT)
    return pressed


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
    name, key = terrain.noun.capitalize(), keys.TERRAINS[terrain]
    tip, lit = _TERRAIN_TIPS[terrain], chosen and in_use
    pressed = ui.button(rect, "", id=f"terrain {name}", key=key, selected=lit, flat=not chosen, tip=tip)
    face = inset(rect, 4, 1)
    swatch = cut_left(face, face.h, 8)
    ui.image(pictures.terrain_swatch(terrain, ui.px(swatch).w), swatch)
    _cap(ui, cut_right(face, 18), key)
    ui.label(face, name, 15, bold=chosen, terms=False)
    return pressed


def _cap(ui: Ui, rect: Rect, key: KeyAction) -> None:
    if len(cap := ui.keys.cap(key)) == 1:
        ui.label(rect, cap, theme.TINY, theme.FAINT, bold=True, align="centre", terms=False)
