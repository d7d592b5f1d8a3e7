"""Duty: what a fighter's stance and the level's objective ask of him, before any thought of tactics."""

from typing import Literal, NamedTuple

from game.rules.level import OTHER, Objective, Side
from game.rules.state import FighterState
from game.rules.terrain import Tile, distance
from game.rules.view import View
from game.rules.walks import NO_WALK

GUARD_RANGE = 6
_LAST_ROUNDS = 3  # of a hold, which a man can expect to stand through
_MARKED = 6  # a foe who matters to the objective is worth a walk so much longer


class Assignments(NamedTuple):
    """`fight` seeks out foes, `keep` stays on or returns to a tile, and `reach` makes for one."""

    kind: Literal["fight", "keep", "reach"]
    tile: Tile | None = None
    firm: bool = False  # the battle is nearly won on that tile, so he keeps it even under blows that he cannot answer

    def keeps(self, tile: Tile) -> bool:
        return self.kind == "keep" and self.tile == tile


FIGHT = Assignments("fight")


def duties(view: View, side: Side) -> dict[str, Assignments]:
    band, foes = view.band(side), view.band(OTHER[side])
    given = {man.id: _stance(view, man, foes) for man in band}
    objective = view.level.objective
    if objective is None:
        return given
    if objective.kind == "slay":
        target = view.level.slay_target
        if target in given and given[target] is FIGHT and len(band) > 1:
            given[target] = Assignments("keep", view.fighters[target].at)
    elif objective.side == side:
        given |= _take_goal(view, objective, band, given)
    elif objective.kind == "hold":
        given |= _contest_goal(view, objective, [man for man in band if view.level.roster[man.id].stance != "hold"])
    return given


def urgency(view: View, foe: FighterState) -> int:
    """How much the objective marks that foe out, in tiles of walking."""
    objective = view.level.objective
    if objective is None:
        return 0
    if objective.kind == "slay":
        return _MARKED * (foe.id == view.level.slay_target)
    if objective.kind == "escape" and objective.side != foe.side:
        return 0
    return max(0, _MARKED - view.board.walks_to(*objective.goal)[foe.at])


def _stance(view: View, man: FighterState, foes: list[FighterState]) -> Assignments:
    placed = view.level.roster[man.id]
    if placed.stance == "advance":
        return FIGHT
    # His post counts too, or a guard whose way to the foe leads off round a wall would turn back half-way.
    watched = {man.at, placed.at}
    if placed.stance == "guard" and any(distance(tile, foe.at) <= GUARD_RANGE for tile in watched for foe in foes):
        return FIGHT
    return Assignments("keep", placed.at)


def _by_walk(view: View, objective: Objective, band: list[FighterState]) -> list[FighterState]:
    """Those who can get to the goal, the nearest first; one in a fight counts as further off."""
    walks = view.board.walks_to(*objective.goal)
    able = [man for man in band if walks[man.at] != NO_WALK]
    return sorted(able, key=lambda man: walks[man.at] and walks[man.at] + 4 * bool(view.engagements[man.id]))


def _nearest_goal(view: View, objective: Objective, man: FighterState) -> Tile:
    """A free one if there is any."""
    walks = view.board.walks_to(man.at)
    return min(
        objective.goal, key=lambda tile: (walks[tile] == NO_WALK, tile != man.at and tile in view.sides, walks[tile])
    )


def _take_goal(
    view: View, objective: Objective, band: list[FighterState], given: dict[str, Assignments]
) -> dict[str, Assignments]:
    """Men leave their posts for it only if too few others can get there."""
    nearest = sorted(_by_walk(view, objective, band), key=lambda man: view.level.roster[man.id].stance != "advance")
    wanted = objective.count - len(view.state.escaped) if objective.kind == "escape" else 1
    if len(nearest) < wanted:
        return {}
    spoilt = objective.kind == "hold" and any(view.sides.get(tile) == OTHER[objective.side] for tile in objective.goal)
    if spoilt and not any(given[man.id] is FIGHT for man in nearest[1:]):
        return {nearest[0].id: FIGHT}  # no count runs until somebody clears the goal
    kind: Literal["keep", "reach"] = "reach" if objective.kind == "escape" else "keep"
    firm = objective.kind == "hold" and not spoilt and objective.rounds - view.state.held <= _LAST_ROUNDS
    return {man.id: Assignments(kind, _nearest_goal(view, objective, man), firm) for man in nearest[:wanted]}


def _contest_goal(view: View, objective: Objective, band: list[FighterState]) -> dict[str, Assignments]:
    """One man on a goal tile spoils the foe's count; once that count runs, guards leave their posts."""
    given = {man.id: FIGHT for man in band if view.state.held}
    posted = [man for man in band if view.state.held or view.level.roster[man.id].stance == "advance"]
    for man in _by_walk(view, objective, posted)[:1]:
        tile = _nearest_goal(view, objective, man)
        if view.sides.get(tile) != objective.side:
            given[man.id] = Assignments("keep", tile)
    return given
