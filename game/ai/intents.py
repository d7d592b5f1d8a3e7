"""What can be read of a side's coming orders."""

from game.ai.recruit import recruit_intents
from game.ai.veteran.command import veteran_intents
from game.odds.intent import Intent
from game.rules.level import Side
from game.rules.view import View


def intents_of(who: str, view: View, side: Side) -> dict[str, Intent] | None:
    """Each fighter's intent if `who` leads that side against a player, and so with no opening.

    None for the master or a person, who cannot be read. It takes no seed and no dice, so it cannot be a look at
    the drawn orders.
    """
    if who not in ("recruit", "veteran"):
        return None
    if view.state.result:
        return {}
    return recruit_intents(view, side) if who == "recruit" else veteran_intents(view, side)
