"""Why an order cannot be given, and what would help."""

from dataclasses import dataclass

from game.rules.ground import LONGEST_RANGE
from game.rules.legality import RUSH_RANGE, Refusal, refusal
from game.rules.notation import weapon_name
from game.rules.orders import Order, Orders
from game.rules.reach import Reach
from game.rules.view import EngagementView, View
from game.text.numbers import tiles


@dataclass(frozen=True, slots=True)
class RefusalText:
    brief: str  # two or three words, for a button
    cause: str
    remedy: str = ""

    def __str__(self) -> str:
        return f"{self.cause} {self.remedy}".strip()


_UNENGAGED = RefusalText("not engaged", "No foe is within a weapon's range.", "March at one first.")
_FIXED = {
    Refusal.NEEDS_AIM: _UNENGAGED,
    Refusal.NOT_ENGAGED: RefusalText("not engaged", "Neither can attack the other.", "March at him first."),
    Refusal.SCREENED: RefusalText("line blocked", "Somebody stands in the way.", "Move to a clear line."),
    Refusal.NO_STEP_IN: RefusalText("way blocked", "There is no free tile nearer the foe.", "Make room, or go round."),
    Refusal.ALREADY_CLOSE: RefusalText("toe to toe", "He is as close as he can get."),
    Refusal.NO_SHIELD: RefusalText("no shield", "He has no shield."),
    Refusal.TOO_FAR: RefusalText("too far", "The foe is too far away.", f"Close to {RUSH_RANGE} tiles first."),
    Refusal.NO_SIDEARM: RefusalText("no sidearm", "He has no sidearm to draw."),
    Refusal.NO_WAY: RefusalText("no way there", "There is no way to that foe."),
    Refusal.IN_A_FIGHT: RefusalText("in a fight", "He cannot stoop while he is engaged.", "Withdraw first."),
    Refusal.NOTHING_THERE: RefusalText("nothing here", "No weapon lies on his tile.", "March onto one first."),
    Refusal.NO_HANDS: RefusalText("hands full", "He has no hands free for that weapon."),
}


def explain_refusal(view: View, fighter: str, order: Order, orders: Orders | None = None) -> RefusalText | None:
    """None if the order can be given. `orders` are his own side's."""
    reason = refusal(view, fighter, order, orders)
    if reason is None:
        return None
    if reason in _FIXED:
        return _FIXED[reason]
    if reason is Refusal.NO_STEP_OUT:
        relieved = refusal(view, fighter, order, {}) is None
        remedy = "Have the friend behind him Wait, and they can trade places." if relieved else ""
        return RefusalText("friend behind" if relieved else "cornered", "There is no free tile behind him.", remedy)
    if pair := view.engagements.get(fighter, {}).get(order.foe or ""):
        weapon, gap = weapon_name(pair.footing.hand.weapon.id).lower(), pair.footing.gap
        if reason is Refusal.NOT_READY:
            cause = f"His Speed is {pair.roll.total}, and he needs {view.level.rules.numbers.ready} to be ready."
            return RefusalText("not ready", cause, _quicker(pair))
        if reason is Refusal.OUT_OF_RANGE:
            far = gap.distance > pair.footing.best_range
            cause = f"His {weapon} cannot attack at {tiles(gap.distance)}."
            return RefusalText("out of range", cause, "Close first." if far else "Withdraw first.")
        if reason is Refusal.NO_ROOM:
            cause = f"On {gap.ground.capitalize()} ground nobody attacks beyond {tiles(LONGEST_RANGE[gap.ground])}."
            return RefusalText("no room", cause, "Close first.")
    return RefusalText("cannot", f"{reason.capitalize()}.")


def _quicker(pair: EngagementView) -> str:
    footing = pair.footing
    if footing.reach is Reach.AT_BAY:
        return f"Get inside first: being at bay costs him {footing.penalty}."
    if footing.penalty:
        way_out = "Withdraw or Draw" if footing.arms.kit.sidearm else "Withdraw"
        return f"{way_out} first: the foe inside his reach costs him {footing.penalty}."
    return "Set up for a better Speed next round."
