"""Why an order cannot be given, and what would help."""

from dataclasses import dataclass
from typing import assert_never

from game.rules.board import DIRECTIONS
from game.rules.legality import RUSH_RANGE, Refusal, refusal
from game.rules.notation import weapon_name
from game.rules.orders import Order, Orders
from game.rules.reach import Reach
from game.rules.terrain import distance
from game.rules.view import EngagementView, View
from game.text.numbers import tiles, with_minus
from game.text.standing import room_text


@dataclass(frozen=True, slots=True)
class RefusalText:
    brief: str  # two or three words, for a button
    cause: str
    remedy: str = ""

    def __str__(self) -> str:
        return f"{self.cause} {self.remedy}".strip()


def explain_refusal(view: View, fighter: str, order: Order, orders: Orders | None = None) -> RefusalText | None:
    """Why the order is illegal, or None if it is legal. `orders` are those of the fighter's own side."""
    reason = refusal(view, fighter, order, orders)
    pair = view.engagements.get(fighter, {}).get(order.foe or "") if reason else None
    match reason:
        case None:
            return None
        case Refusal.NEEDS_AIM:
            return RefusalText("not engaged", "No foe is within a weapon's range.", "March at one first.")
        case Refusal.NOT_ENGAGED:
            return RefusalText("not engaged", "Neither can attack the other.", "March at that foe first.")
        case Refusal.NOT_READY:
            assert pair
            speed, needed = with_minus(pair.roll.total), view.level.rules.numbers.ready
            cause = f"Speed is {speed} against this foe, and it takes {needed} to be ready."
            return RefusalText("not ready", cause, _how_to_get_ready(pair))
        case Refusal.OUT_OF_RANGE:
            assert pair
            weapon, distance = weapon_name(pair.footing.hand.weapon.id).lower(), pair.footing.gap.distance
            remedy = "Close first." if distance > pair.footing.best_range else "Withdraw first."
            return RefusalText("out of range", f"The {weapon} cannot attack at {tiles(distance)}.", remedy)
        case Refusal.NO_ROOM:
            assert pair
            ground = pair.footing.gap.ground
            cause = f"There is room here to fight at {room_text(ground)} ({ground.capitalize()} ground)."
            return RefusalText("no room", cause, "Close first.")
        case Refusal.SCREENED:
            return RefusalText("line blocked", "Somebody stands in the way.", "Move to a clear line.")
        case Refusal.NO_STEP_IN:
            return RefusalText("way blocked", "There is no free tile nearer the foe.", "Make room, or go round.")
        case Refusal.ALREADY_CLOSE:
            return RefusalText("toe to toe", "There is no getting closer.")
        case Refusal.NO_STEP_OUT:
            can_trade = refusal(view, fighter, order, {}) is None
            remedy = "Have the friend behind Wait, and they can trade places." if can_trade else ""
            brief = "friend behind" if can_trade else "cornered"
            return RefusalText(brief, _why_no_step_out(view, fighter, order.foe or fighter), remedy)
        case Refusal.NO_SHIELD:
            return RefusalText("no shield", "It takes a shield.")
        case Refusal.TOO_FAR:
            return RefusalText("too far", "The foe is too far away.", f"Close to {RUSH_RANGE} tiles first.")
        case Refusal.NO_SIDEARM:
            return RefusalText("no sidearm", "There is no sidearm to draw.")
        case Refusal.NO_WAY:
            return RefusalText("no way there", "There is no way to that foe.")
        case Refusal.IN_A_FIGHT:
            return RefusalText("in a fight", "Nobody can stoop while engaged.", "Withdraw first.")
        case Refusal.NOTHING_THERE:
            return RefusalText("nothing here", "No weapon lies on this tile.", "March onto one first.")
        case Refusal.NO_HANDS:
            return RefusalText("hands full", "No hands are free for that weapon.")
        case Refusal.NO_DOOR:
            return RefusalText("no door", "No door is straight beside this tile.", "March up to one first.")
        case Refusal.WHICH_DOOR:
            return RefusalText("which door?", "Several doors are beside this tile.", "Choose one.")
        case Refusal.BROKEN_DOOR:
            return RefusalText("broken", "The door is broken, and open for good.")
        case (
            Refusal.NOT_ON_BOARD | Refusal.NOT_HIS_SIDE | Refusal.NO_SUCH_FOE | Refusal.TAKES_NO_AIM
            | Refusal.OFF_THE_MAP | Refusal.NO_PATH | Refusal.BROKEN_PATH
        ):  # fmt: skip
            return RefusalText("cannot", f"{reason.capitalize()}.")
        case _:
            assert_never(reason)


def _why_no_step_out(view: View, fighter: str, foe: str) -> str:
    at, foe_at = view.fighters[fighter].at, view.fighters[foe].at
    around = ((at[0] + across, at[1] + down) for across, down in DIRECTIONS)
    free = [tile for tile in around if view.board.is_floor(tile) and tile not in view.sides]
    if any(distance(tile, foe_at) > distance(at, foe_at) for tile in free):
        return "The only free tile further from this foe is past a corner, and no step cuts a corner."
    if free:
        return "A Withdrawal must end further from this foe, and no free tile next to this one is."
    return "There is no free tile to step to."


def _how_to_get_ready(pair: EngagementView) -> str:
    footing = pair.footing
    if footing.reach is Reach.AT_BAY:
        return f"Get inside first: being at bay costs {footing.penalty}."
    if footing.penalty:
        way_out = "Withdraw or Draw" if footing.arms.kit.sidearm else "Withdraw"
        return f"{way_out} first: a foe inside the weapon's reach costs {footing.penalty}."
    return "Set up for a better Speed next round."
