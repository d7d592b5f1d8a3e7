"""The stock phrases for each action. A new action needs a case in `phrases`."""

from collections.abc import Mapping
from typing import NamedTuple, assert_never

from game.rules.orders import ACTION_NAMES, Action

SLIP_INSIDE = "Slip inside"
"""The name of a Close that gets inside the foe's reach without a step."""
HOLD = "Hold"
"""The name of Wait in a duel."""


class ActionPhrases(NamedTuple):
    caption: str  # under the action's button
    purpose: str = ""  # ends "He opens with Strike ..."; only aimed actions have one
    attempt: str = "waits"  # follows the fighter's name in the narration of a test
    defeated: str = "keeps an eye on {}"  # what the winner of a test does to the fighter who tried this action


def phrases(action: Action) -> ActionPhrases:
    match action:
        case Action.STRIKE:
            return ActionPhrases("beats Trick", "to wound", "Strikes", "turns {}'s blow")
        case Action.FEND:
            return ActionPhrases("beats Close", "to stop the foe closing", "Fends", "stays clear of {}'s point")
        case Action.CLOSE:
            return ActionPhrases("step in", "to get nearer", "Closes", "keeps {} off")
        case Action.WITHDRAW:
            return ActionPhrases("step out", "to gain room", "Withdraws", "does not let {} go")
        case Action.SET_UP:
            return ActionPhrases("beats Strike", "to guard and gain an edge", "Sets up")
        case Action.TRICK:
            purpose = "to spoil the foe's next round"
            return ActionPhrases("beats Set up", purpose, "tries a Dirty trick", "sees through {}'s trick")
        case Action.RUSH:
            return ActionPhrases("drive back", "to shake the foe", "tries a Shield rush", "stands up to {}'s rush")
        case Action.DRAW:
            return ActionPhrases("the sidearm", "to change to his sidearm", "Draws")
        case Action.WAIT:
            return ActionPhrases("stay here")
        case Action.MARCH:
            return ActionPhrases("at a foe")
        case Action.PICK_UP:
            return ActionPhrases("from this tile")
        case Action.DOOR:
            return ActionPhrases("open or shut")
        case _:
            assert_never(action)


def action_names(slips_inside: bool) -> Mapping[Action, str]:
    """Each action's name, in a position where a Close would slip inside or would not."""
    return ACTION_NAMES | {Action.CLOSE: SLIP_INSIDE} if slips_inside else ACTION_NAMES


def purpose(action: Action, slips_inside: bool) -> str:
    """Why a fighter gives an aimed order: `to wound`."""
    return "to slip inside" if action is Action.CLOSE and slips_inside else phrases(action).purpose
