"""Joining a fight that has begun: of the tiles that he can reach, the one that helps the side most."""

from game.ai.assignments import priority
from game.ai.hints import Hint
from game.ai.master.duel_values import DuelValues
from game.ai.planner.contact import Contacts, lines_of_attack, paths_to_contact
from game.rules.footing import Footing
from game.rules.ground import EXTENDED
from game.rules.level import Side
from game.rules.orders import Action, Order
from game.rules.state import FighterState
from game.rules.terrain import Tile, distance
from game.rules.view import View
from game.text.chances import percent
from game.text.standing import room_text

_BUSY_FOE_BONUS = 0.35  # added to his chance against a foe who is fighting another; halved if he cannot attack
_CAN_ATTACK_BONUS = 0.15
_BLOCKING_COST = 0.3  # for standing in a friend's line


def join(
    view: View, duels: DuelValues, man: FighterState, foes: list[FighterState], sides: dict[Tile, Side]
) -> Hint | None:
    """None if no fight is within his Move. `sides` is who will stand where; his own move is entered in it."""
    allowance = view.allowance(man.id)
    near = [foe for foe in foes if distance(man.at, foe.at) <= allowance + EXTENDED]
    if not any(view.engagements[foe.id] for foe in near):
        return None
    lines = lines_of_attack(view, near)

    def contact_score(foe: FighterState, footing: Footing) -> float:
        total = duels.chance(man, foe, footing)
        if view.engagements[foe.id]:
            total += _BUSY_FOE_BONUS if footing.can_attack else _BUSY_FOE_BONUS / 2
        if footing.can_attack:
            total += _CAN_ATTACK_BONUS
        return total + priority(view, foe) / 12

    def score(path: tuple[Tile, ...], contacts: Contacts) -> float:
        best = max(contact_score(*contact) for contact in contacts)
        risk = sum(1 - duels.chance(man, foe, footing) for foe, footing in contacts if not view.engagements[foe.id])
        return round(best - risk / 2 - (_BLOCKING_COST if path[-1] in lines else 0) - len(path) / 100, 6)

    del sides[man.at]
    options = list(paths_to_contact(view, man, near, sides))
    path, contacts = max(options, key=lambda option: score(*option), default=((man.at,), []))
    sides[path[-1]] = man.side
    if not contacts:
        return None
    foe, footing = max(contacts, key=lambda contact: duels.chance(man, *contact))
    how = "gangs up on a foe" if view.engagements[foe.id] else "takes on a foe"
    odds = percent(duels.chance(man, foe, footing))
    why = f"{how.capitalize()} with room to fight at {room_text(footing.gap.ground)}, and alone would win {odds}."
    return Hint(Order(Action.MARCH, path=path), why)
