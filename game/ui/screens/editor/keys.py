"""The editor's keys."""

from game.editor.tools import Tool
from game.rules.terrain import Terrain
from game.ui.shell.keys import KeyAction, declare


def _key(id_: str, name: str, *keys: str, pad: str | None = None) -> KeyAction:
    return declare(f"editor.{id_}", name, *keys, group="Editor", pad=pad)


_TOOL_KEYS = {
    Tool.SELECT: "v", Tool.BRUSH: "b", Tool.LINE: "l", Tool.RECTANGLE: "r", Tool.ROOM: "m",
    Tool.FILL: "f", Tool.ERASE: "e", Tool.GOAL: "g", Tool.RED: "q", Tool.BLUE: "w", Tool.PROP: "d",
}  # fmt: skip
_TERRAIN_KEYS = {
    Terrain.WALL: "1", Terrain.PILLAR: "2", Terrain.TREE: "3", Terrain.OUTDOORS: "4",
    Terrain.INDOORS: "5", Terrain.WATER: "6", Terrain.PIT: "7",
    Terrain.SHUT_DOOR: "8", Terrain.OPEN_DOOR: "9", Terrain.LOW_BARRIER: "0",
}  # fmt: skip
TOOLS = {tool: _key(f"tool.{tool.lower()}", f"Tool: {tool}", key) for tool, key in _TOOL_KEYS.items()}
TERRAINS = {
    terrain: _key(f"terrain.{terrain.name.lower()}", f"Paint: {terrain.noun.capitalize()}", key)
    for terrain, key in _TERRAIN_KEYS.items()
}
NIGHT = _key("night", "Day or night", "i")
NEXT_PROP = _key("next-prop", "Next prop", "shift+d")
SMALLER = _key("smaller", "Smaller brush", "[")
LARGER = _key("larger", "Larger brush", "]")
MOVES = {
    step: _key(way, f"Cursor {way}", way, pad=way)
    for way, step in (("left", (-1, 0)), ("right", (1, 0)), ("up", (0, -1)), ("down", (0, 1)))
}
USE = _key("use", "Use the tool at the cursor", "space", "enter", pad="a")
NEXT = _key("next", "Choose the next fighter", "n")
COPY = _key("copy", "Copy the chosen fighter", "c", "ctrl+d")
REMOVE = _key("remove", "Remove what is chosen", "delete", "backspace")
ROUTE = _key("route", "Draw the chosen fighter's route", "u")
BAR = _key("bar", "Bar the door at the cursor", "k")
ADD_EVENT = _key("add-event", "Add an event", "a")
NEXT_SUBJECT = _key("next-subject", "Choose the next event, group or door", "j")
MARK = _key("mark", "Point at an event's trigger, or a group's fighters", "x")
MARK_GROUP = _key("mark-group", "Point at the fighters whom an event brings", "shift+x")
REORDER = _key("earlier", "Move the event earlier", "shift+k"), _key("later", "Move the event later", "shift+j")
EXTEND = {
    step: _key(f"extend-{way}", f"Select a region {way}", f"shift+{way}")
    for way, step in (("left", (-1, 0)), ("right", (1, 0)), ("up", (0, -1)), ("down", (0, 1)))
}
SELECT_ALL = _key("select-all", "Select the whole map", "ctrl+a")
COPY_REGION = _key("copy-region", "Copy the region", "ctrl+c")
CUT = _key("cut", "Cut the region", "ctrl+x")
PASTE = _key("paste", "Paste a region or a text map", "ctrl+v")
TURN = _key("turn", "Turn the region", "ctrl+r")
CROP = _key("crop", "Crop to the region", "ctrl+k")
UNDO = _key("undo", "Undo", "ctrl+z")
REDO = _key("redo", "Redo", "ctrl+y", "ctrl+shift+z")
NEW = _key("new", "New level", "ctrl+n")
OPEN = _key("open", "Open a level", "ctrl+o")
SAVE = _key("save", "Save", "ctrl+s")
SAVE_AS = _key("save-as", "Save as", "ctrl+shift+s")
PLAY = {
    "red": _key("play-red", "Play-test as red", "f5", "p"),
    "blue": _key("play-blue", "Play-test as blue", "f6", "shift+p"),
}
RETURN = declare("editor.return", "Leave a play-test", "f5", "f6", "ctrl+e", group="Editor", scope="Battle")
SWEEP = _key("sweep", "Compare variations", "f7", "s")
BALANCE = _key("balance", "Advice and pinned versions", "shift+s")
PANEL = _key("panel", "Next panel", "t")
GROUND = _key("ground", "Show or hide the ground", "o")
HEAT = _key("heat", "Next heat map", "h")
ZOOM_IN = _key("zoom-in", "Zoom in", "=", "kp+")
ZOOM_OUT = _key("zoom-out", "Zoom out", "-", "kp-")
FIT = _key("fit", "Show the whole map", "z", "home")
