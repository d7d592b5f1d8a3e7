"""The keys of the battle screen and the replay viewer."""

from game.rules.orders import ACTION_NAMES, AIMED, Action
from game.ui.shell.keys import KeyAction, declare


def _key(id: str, name: str, *keys: str, pad: str | None = None) -> KeyAction:
    return declare(f"battle.{id}", name, *keys, group="Battle", pad=pad)


FIGHT = _key("fight", "Fight the round, or skip its showing", "space", pad="start")
NEXT_FIGHTER = _key("next-fighter", "Next fighter", "e", pad="rt")
LAST_FIGHTER = _key("last-fighter", "Previous fighter", "q", pad="lt")
EVERYONE = _key("everyone", "Choose all who are free to march", "a")
NEXT_FOE = _key("next-foe", "Turn on the next foe", "t", pad="y")
LEFT = _key("left", "Cursor left, or the exchange before", "left", pad="left")
RIGHT = _key("right", "Cursor right, or the next exchange", "right", pad="right")
UP = _key("up", "Cursor up, or the round before in a replay", "up", pad="up")
DOWN = _key("down", "Cursor down, or the next round in a replay", "down", pad="down")
ACT = _key("act", "Choose, aim or march at the cursor", "enter", pad="a")
ADD = _key("add", "Add a fighter, or a waypoint, at the cursor", "shift+enter")
ORDERS = {action: _key(action, ACTION_NAMES[action], str(number)) for number, action in enumerate(AIMED, 1)} | {
    Action.MARCH: _key("march", "March at a foe", "m", "9"),
    Action.WAIT: _key("wait", "Wait", "w", "0"),
    Action.PICK_UP: _key("pick-up", "Pick up", "u"),
    Action.DOOR: _key("door", "Door", "o"),
}
HOLD = _key("hold", "Hold a post", "s")
RELIEVE = _key("relieve", "Relieve a front man", "c")
UNDO = _key("undo", "Undo the last order", "ctrl+z")
SUGGEST = _key("suggest", "Back to the default order", "backspace")
NUMBERS = _key("numbers", "All the numbers: Speed, ranges and the grid", "i")
THREATS = _key("threats", "Threat overlay", "z")
HINT = _key("hint", "Show the master's hint", "h", pad="x")
FOLLOW = _key("follow", "Follow the hint", "y")
MEASURE = _key("measure", "Odds of the test, or of wounds", "v")
REPLY = _key("reply", "Odds against the foe's next order", "x")
AGAIN = _key("again", "Watch the round again", "r")
LOG = _key("log", "The full log", "l")
PAUSE = _key("pause", "Pause the showing", "p")
FASTER = _key("faster", "Speed of the showing", "f")
GROUND = _key("ground", "Ground overlay", "g")
ZOOM_IN = _key("zoom-in", "Zoom in", "=", "kpplus")
ZOOM_OUT = _key("zoom-out", "Zoom out", "-", "kp-")
FIT = _key("fit", "The whole map, or follow the fight", "home")

WAYS = {LEFT: (-1, 0), RIGHT: (1, 0), UP: (0, -1), DOWN: (0, 1)}
PANS = {
    _key(f"pan-{name}", f"Pan {name}", f"shift+{name}"): way
    for name, way in zip(("left", "right", "up", "down"), WAYS.values(), strict=True)
}
