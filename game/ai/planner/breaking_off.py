"""Orders for an engaged fighter who has somewhere better to be, and for the friend who relieves him."""

from collections.abc import Iterable, Mapping

from game.ai.hints import Hint
from game.ai.planner.commitment import LONGEST_PATH
from game.ai.planner.costs import Costs
from game.ai.planner.grid import grid_of
from game.ai.planner.threats import Threats
from game.ai.stances import Assignment
from game.rules.orders import WAIT, Action, Order, march
from game.rules.state import FighterState
from game.rules.terrain import distance
from game.rules.view import View


def relief(
    view: View, man: FighterState, free: Iterable[FighterState], assignments: Mapping[str, Assignment]
) -> dict[str, Hint]:
    """A hurt man trades places with the friend who has come up to take his post."""
    for friend in free:
        if assignments[friend.id].keeps(man.at) and distance(friend.at, man.at) == 1:
            for foe in view.engagements[man.id]:
                if friend.at in view.space(man.id, foe, orders={}).steps_out():
                    return {
                        man.id: Hint(Order(Action.WITHDRAW, foe, friend.at), "Gives up the post to a fresh fighter."),
                        friend.id: Hint(WAIT, "Waits to trade places with the hurt friend, and take the post."),
                    }
    return {}


def cannot_answer(view: View, man: FighterState) -> bool:
    """Whether he can neither attack nor walk up to any foe with whom he is engaged."""
    engagements = view.engagements[man.id]
    for pair in engagements.values():
        if pair.footing.can_attack:
            return False
    grid = grid_of(view.board)
    return not any(grid.has(grid.region(man.at), view.fighters[foe].at) for foe in engagements)


def press_on(view: View, man: FighterState, threats: Threats, costs: Costs) -> dict[str, Hint]:
    """Along those routes, under weapons that he `cannot_answer`. If he stepped back he would only come again."""
    if not (path := costs.path(man.at, LONGEST_PATH, view.sides)):
        return {}
    why = "Cannot answer that weapon from here, so presses on out of its reach."
    for foe in view.engagements[man.id]:
        for step in view.space(man.id, foe).steps_out():
            if step == path[0] or (costs[step] < costs[man.at] and not threats.grid.has(threats.exposed, step)):
                return {man.id: Hint(Order(Action.WITHDRAW, foe, step), why)}
    return {man.id: Hint(march(path), why)}
