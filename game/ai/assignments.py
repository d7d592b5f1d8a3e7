"""What each fighter's stance and the level's objective require of him, before any tactics."""

from typing import Literal, NamedTuple

from game.rules.level import OTHER, Objective, Side
from game.rules.state import FighterState
from game.rules.terrain import Tile, distance
from game.rules.view import View
from game.rules.walks import NO_WALK

GUARD_RANGE = 6
_FIRM_ROUNDS = 3  # with no more than this left of a hold, a fighter on the goal stays there whatever happens
_MAX_PRIORITY = 6  # extra tiles of walking that a foe who matters to the objective is worth


class Assignment(NamedTuple):
    """`fight` seeks out foes, `keep` stays on or returns to a tile, and `reach` heads for one."""

    kind: Literal["fight", "keep", "reach"]
    tile: Tile | None = None
    firm: bool = False  # the battle is nearly won on that tile, so he keeps it even under blows that he cannot answer

    def keeps(self, tile: Tile) -> bool:
        return self.kind == "keep" and self.tile == tile


FIGHT = Assignment("fight")


def assign(view: View, side: Side) -> dict[str, Assignment]:
    band, foes = view.band(side), view.band(OTHER[side])
    assignments = {man.id: _by_stance(view, man, foes) for man in band}
    objective = view.level.objective
    if objective is None:
        return assignments
    if objective.kind == "slay":
        target = view.level.slay_target
        if target in assignments and assignments[target] is FIGHT and len(band) > 1:
            assignments[target] = Assignment("keep", view.fighters[target].at)
    elif objective.side == side:
        assignments |= _take_goal(view, objective, band, assignments)
    elif objective.kind == "hold":
        assignments |= _contest_goal(
            view, objective, [man for man in band if view.level.roster[man.id].stance != "hold"]
        )
    return assignments


def priority(view: View, foe: FighterState) -> int:
    """How much the objective makes that foe worth attacking, in extra tiles of walking."""
    objective = view.level.objective
    if objective is None:
        return 0
    if objective.kind == "slay":
        return _MAX_PRIORITY if foe.id == view.level.slay_target else 0
    if objective.kind == "escape" and objective.side != foe.side:
        return 0
    return max(0, _MAX_PRIORITY - view.board.walks_to(*objective.goal)[foe.at])


def _by_stance(view: View, man: FighterState, foes: list[FighterState]) -> Assignment:
    placed = view.level.roster[man.id]
    if placed.stance == "advance":
        return FIGHT
    # His post counts too, or a guard whose way to the foe leads off round a wall would turn back half-way.
    watched = {man.at, placed.at}
    if placed.stance == "guard" and any(distance(tile, foe.at) <= GUARD_RANGE for tile in watched for foe in foes):
        return FIGHT
    return Assignment("keep", placed.at)


def _by_walk(view: View, objective: Objective, band: list[FighterState]) -> list[FighterState]:
    """Those who can get to the goal, the nearest first; one in a fight counts as further off."""
    walks = view.board.walks_to(*objective.goal)
    able = [man for man in band if walks[man.at] != NO_WALK]
    return sorted(able, key=lambda man: walks[man.at] and walks[man.at] + (4 if view.engagements[man.id] else 0))


def _nearest_goal(view: View, objective: Objective, man: FighterState) -> Tile:
    """The nearest goal tile, preferring a free one."""
    walks = view.board.walks_to(man.at)
    return min(
        objective.goal, key=lambda tile: (walks[tile] == NO_WALK, tile != man.at and tile in view.sides, walks[tile])
    )


def _take_goal(
    view: View, objective: Objective, band: list[FighterState], assignments: dict[str, Assignment]
) -> dict[str, Assignment]:
    """Sends fighters to their own side's goal. They leave their posts only if too few others can get there."""
    nearest = sorted(_by_walk(view, objective, band), key=lambda man: view.level.roster[man.id].stance != "advance")
    wanted = objective.count - len(view.state.escaped) if objective.kind == "escape" else 1
    if len(nearest) < wanted:
        return {}
    contested = objective.kind == "hold" and any(
        view.sides.get(tile) == OTHER[objective.side] for tile in objective.goal
    )
    if contested and not any(assignments[man.id] is FIGHT for man in nearest[1:]):
        return {nearest[0].id: FIGHT}  # no count runs until somebody clears the goal
    kind: Literal["keep", "reach"] = "reach" if objective.kind == "escape" else "keep"
    firm = objective.kind == "hold" and not contested and objective.rounds - view.state.held <= _FIRM_ROUNDS
    return {man.id: Assignment(kind, _nearest_goal(view, objective, man), firm) for man in nearest[:wanted]}


def _contest_goal(view: View, objective: Objective, band: list[FighterState]) -> dict[str, Assignment]:
    """Sends one fighter to the foe's goal, to stop its hold count. Once that count runs, guards leave their posts."""
    assignments = {man.id: FIGHT for man in band if view.state.held}
    available = [man for man in band if view.state.held or view.level.roster[man.id].stance == "advance"]
    for man in _by_walk(view, objective, available)[:1]:
        tile = _nearest_goal(view, objective, man)
        if view.sides.get(tile) != objective.side:
            assignments[man.id] = Assignment("keep", tile)
    return assignments
