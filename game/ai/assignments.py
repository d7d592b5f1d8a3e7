"""What each fighter's stance and the level's objective require of him, before any tactics."""

from collections.abc import Callable
from typing import Literal

from game.ai.stances import FIGHT, Assignment, by_stance
from game.rules.level import OTHER, Objective, Side
from game.rules.state import FighterState
from game.rules.terrain import Tile
from game.rules.view import View
from game.rules.walks import NO_WALK
from game.rules.winning import is_lost

_FIRM_ROUNDS = 3  # with no more than this left of a hold, a fighter on the goal stays there whatever happens
_MAX_PRIORITY = 6  # extra tiles of walking that a foe who matters to the objective is worth
_FOCUS_STEPS = 2  # steps further that a fighter will go to gang up
_IN_THE_WAY = 10  # steps that it is worth to reach a wanted foe without fighting another first


GoalCost = Callable[[FighterState], int]
"""What it costs a fighter to get to the objective's goal, or NO_WALK."""


def assign(view: View, side: Side, to_goal: GoalCost) -> dict[str, Assignment]:
    assignments = _by_stance_and_objective(view, side, to_goal)
    # A route says by which way he goes, whatever he goes for.
    for id_, route in view.level.routes.items():
        if id_ in assignments and view.level.roster[id_].stance != "fall-back":
            assignments[id_] = assignments[id_]._replace(route=route[view.fighters[id_].waypoints :])
    return assignments


def _by_stance_and_objective(view: View, side: Side, to_goal: GoalCost) -> dict[str, Assignment]:
    band = view.band(side)
    assignments = by_stance(view, side, band)
    objective = view.level.objective
    if objective is None:
        return assignments
    if objective.kind == "slay":
        target = view.level.slay_target
        if target in assignments and assignments[target] is FIGHT and len(band) > 1:
            assignments[target] = Assignment("keep", view.fighters[target].at)
    elif objective.side == side:
        if not is_lost(view.level, view.state):
            assignments |= _take_goal(view, objective, _nearest_first(band, to_goal), assignments)
    elif objective.kind == "hold":
        free = [man for man in band if view.level.roster[man.id].stance in ("advance", "guard", "reserve")]
        assignments |= _contest_goal(view, objective, free, to_goal)
    return assignments


def wanted_tiles(view: View, foes: list[FighterState]) -> list[Tile]:
    """Where those foes stand whom the objective requires to be attacked: the slay target, or any on a hold's goal."""
    objective = view.level.objective
    if objective is None or objective.kind == "escape":
        return []
    return [foe.at for foe in foes if foe.id == view.level.slay_target or foe.at in objective.goal]


def attack_costs(view: View, foes: list[FighterState]) -> list[int]:
    """For each of a side's fighters, the steps by which his foes would rather go for another."""
    if wanted := wanted_tiles(view, foes):
        walks = view.board.walks_to(*wanted)
        onward = (walks[foe.at] if walks[foe.at] != NO_WALK else _IN_THE_WAY for foe in foes)
        return [_IN_THE_WAY + walk if walk else 0 for walk in onward]
    worth = [priority(view, foe) + (_FOCUS_STEPS if view.engagements[foe.id] else 0) for foe in foes]
    most = max(worth, default=0)
    return [most - each for each in worth]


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


def _nearest_first(band: list[FighterState], to_goal: GoalCost) -> list[FighterState]:
    """Those who can get to the goal."""
    costs = {man.id: to_goal(man) for man in band}
    return sorted((man for man in band if costs[man.id] != NO_WALK), key=lambda man: costs[man.id])


def _nearest_goal(view: View, objective: Objective, man: FighterState) -> Tile:
    """The nearest goal tile, preferring a free one."""
    walks = view.board.walks_to(man.at)
    return min(
        objective.goal, key=lambda tile: (walks[tile] == NO_WALK, tile != man.at and tile in view.sides, walks[tile])
    )


def _take_goal(
    view: View, objective: Objective, band: list[FighterState], assignments: dict[str, Assignment]
) -> dict[str, Assignment]:
    """Sends the first of `band` to their side's goal. They leave their posts only if too few others can go."""
    nearest = sorted(band, key=lambda man: view.level.roster[man.id].stance != "advance")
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
    sent = nearest[:wanted]
    if objective.kind == "escape":  # any of them will do, so all who are free to go make for the way out
        sent += [man for man in nearest[wanted:] if view.level.roster[man.id].stance == "advance"]
    why = "He makes for the marked ground, by the way that is least guarded."
    return {man.id: Assignment(kind, _nearest_goal(view, objective, man), firm, objective.goal, why) for man in sent}


def _contest_goal(
    view: View, objective: Objective, band: list[FighterState], to_goal: GoalCost
) -> dict[str, Assignment]:
    """Sends one fighter to the foe's goal, to stop its hold count. Once that count runs, guards leave their posts."""
    assignments = {man.id: FIGHT for man in band if view.state.held}
    available = [man for man in band if view.state.held or view.level.roster[man.id].stance == "advance"]
    for man in _nearest_first(available, to_goal)[:1]:
        tile = _nearest_goal(view, objective, man)
        if view.sides.get(tile) != objective.side:
            assignments[man.id] = Assignment(
                "keep", tile, goals=objective.goal, why="He goes to the marked ground, to stop their count."
            )
    return assignments
