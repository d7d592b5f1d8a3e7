"""The duel's keys: a block of four by two under each player's hand."""

from game.modes.duel.orders import KEYS
from game.rules.level import Side
from game.rules.orders import ACTION_NAMES, Action
from game.ui.shell.keys import KeyAction, declare

_SCOPE = "duel"
_BLOCKS: dict[Side, str] = {"red": "qwerasdf", "blue": "uiopjkl;"}

ORDER_KEYS: dict[Side, dict[Action, KeyAction]] = {
    side: {
        key: declare(f"duel.{side}.{key}", ACTION_NAMES[key], place, group=f"Duel: {side}", scope=_SCOPE)
        for key, place in zip(KEYS, block, strict=True)
    }
    for side, block in _BLOCKS.items()
}

PAD_BUTTONS = dict(zip(("up", "down", "left", "right", "x", "a", "y", "b"), KEYS, strict=True))
"""The d-pad stands for a block's top row, and the face buttons for its bottom row."""

GO_ON = declare("duel.go-on", "Skip, or go on", "space", group="Duel", scope=_SCOPE, pad="rb")
ODDS = declare("duel.odds", "Show all the odds", "n", group="Duel", scope=_SCOPE)
AGAIN = declare("duel.again", "Watch the last round again", "backspace", group="Duel", scope=_SCOPE, pad="lb")
HINT = declare("duel.hint", "Hint, against the AI", "h", group="Duel", scope=_SCOPE, pad="rt")
GROUND = declare("duel.ground", "Show the ground", "g", group="Duel", scope=_SCOPE, pad="lt")
PAUSE = declare("duel.pause", "Pause", "f10", "ctrl+b", group="Duel", scope=_SCOPE, pad="start")
