"""Why an order cannot be given, and what would help."""

from dataclasses import dataclass

from game.rules.ground import LONGEST_RANGE
from game.rules.legality import RUSH_RANGE, Refusal, refusal
from game.rules.notation import weapon_name
from game.rules.orders import Order, Orders
from game.rules.reach import Reach
from game.rules.view import Bout, View


@dataclass(frozen=True, slots=True)
class Obstacle:
    brief: str  # two or three words, for a button
    cause: str
    remedy: str = ""

    def __str__(self) -> str:
        return f"{self.cause} {self.remedy}".strip()


_UNENGAGED = Obstacle("not engaged", "No foe is within a weapon's range.", "March at one first.")
_FIXED = {
    Refusal.NEEDS_AIM: _UNENGAGED,
    Refusal.NOT_ENGAGED: Obstacle("not engaged", "Neither can attack the other.", "March at him first."),
    Refusal.SCREENED: Obstacle("line blocked", "Somebody stands in the way.", "Move to a clear line."),
    Refusal.NO_STEP_IN: Obstacle("way blocked", "There is no free tile nearer the foe.", "Make room, or go round."),
    Refusal.ALREADY_CLOSE: Obstacle("toe to toe", "He is as close as he can get."),
    Refusal.NO_SHIELD: Obstacle("no shield", "He has no shield."),
    Refusal.TOO_FAR: Obstacle("too far", "The foe is too far away.", f"Close to {RUSH_RANGE} tiles first."),
    Refusal.NO_SIDEARM: Obstacle("no sidearm", "He has no sidearm to draw."),
    Refusal.NO_WAY: Obstacle("no way there", "There is no way to that foe."),
    Refusal.IN_A_FIGHT: Obstacle("in a fight", "He cannot stoop while he is engaged.", "Withdraw first."),
    Refusal.NOTHING_THERE: Obstacle("nothing here", "No weapon lies on his tile.", "March onto one first."),
    Refusal.NO_HANDS: Obstacle("hands full", "He has no hands free for that weapon."),
}


def obstacle(view: View, fighter: str, order: Order, orders: Orders | None = None) -> Obstacle | None:
    """None if the order can be given. `orders` are his own side's."""
    reason = refusal(view, fighter, order, orders)
    if reason is None:
        return None
    if reason in _FIXED:
        return _FIXED[reason]
    if reason is Refusal.NO_STEP_OUT:
        relieved = refusal(view, fighter, order, {}) is None
        remedy = "Have the friend behind him Wait, and they can trade places." if relieved else ""
        return Obstacle("friend behind" if relieved else "cornered", "There is no free tile behind him.", remedy)
    if bout := view.bouts.get(fighter, {}).get(order.foe or ""):
        weapon, gap = weapon_name(bout.footing.hand.weapon.id).lower(), bout.footing.gap
        if reason is Refusal.NOT_READY:
            cause = f"His Speed is {bout.roll.total}, and he needs {view.level.rules.numbers.ready} to be ready."
            return Obstacle("not ready", cause, _quicker(bout))
        if reason is Refusal.OUT_OF_RANGE:
            far = gap.distance > bout.footing.best_range
            cause = f"His {weapon} cannot attack at {tiles(gap.distance)}."
            return Obstacle("out of range", cause, "Close first." if far else "Withdraw first.")
        if reason is Refusal.NO_ROOM:
            cause = f"On {gap.ground.capitalize()} ground nobody attacks beyond {tiles(LONGEST_RANGE[gap.ground])}."
            return Obstacle("no room", cause, "Close first.")
    return Obstacle("cannot", f"{reason.capitalize()}.")


def tiles(count: int) -> str:
    return "1 tile" if count == 1 else f"{count} tiles"


def _quicker(bout: Bout) -> str:
    footing = bout.footing
    if footing.reach is Reach.AT_BAY:
        return f"Get inside first: being at bay costs him {footing.penalty}."
    if footing.penalty:
        way_out = "Withdraw or Draw" if footing.arms.kit.sidearm else "Withdraw"
        return f"{way_out} first: the foe inside his reach costs him {footing.penalty}."
    return "Set up for a better Speed next round."
