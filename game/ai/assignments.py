"""What each fighter's stance and the level's objectives require of him, before any tactics."""

from collections.abc import Callable
from functools import lru_cache
from itertools import dropwhile
from typing import Literal

from game.ai.holding_on import hold_on
from game.ai.objectives import cheap_bonuses, in_play, is_out_of_reach, rounds_held
from game.ai.stances import FIGHT, GUARD_RANGE, Assignment, by_stance
from game.rules.board import Board
from game.rules.level import OTHER, Objective, Side
from game.rules.state import FighterState
from game.rules.terrain import Tile
from game.rules.view import View
from game.rules.walks import NO_WALK
from game.rules.winning import escaped_by

_FIRM_ROUNDS = 3  # with no more than this left of a hold, a fighter on the goal stays there whatever happens
_MAX_PRIORITY = 6  # extra tiles of walking that a foe who matters to the objective is worth
_BONUS_PRIORITY = 2  # the same, for the target of a bonus
_FOCUS_STEPS = 2  # steps further that a fighter will go to gang up
_IN_THE_WAY = 10  # steps that it is worth to reach a wanted foe without fighting another first


GoalCost = Callable[[FighterState, Objective], int]
"""What it costs a fighter to get to an objective's goal, or NO_WALK."""


def assign(view: View, side: Side, to_goal: GoalCost) -> dict[str, Assignment]:
    assignments = _by_stance_and_objective(view, side, to_goal)
    # A route says by which way he goes, whatever he goes for.
    for id_, route in view.level.routes.items():
        if id_ in assignments and view.level.roster[id_].stance != "fall-back":
            man = view.fighters[id_]
            ahead = tuple(dropwhile(man.at.__eq__, route[man.waypoints :]))  # he may start on his first waypoint
            assignments[id_] = assignments[id_]._replace(route=ahead)
    return assignments | hold_on(view, side, assignments)


def _by_stance_and_objective(view: View, side: Side, to_goal: GoalCost) -> dict[str, Assignment]:
    band = view.band(side)
    assignments = by_stance(view, side, band)
    if not view.level.objectives:
        return assignments
    tasks: dict[str, Assignment] = {}
    for objective in sorted(in_play(view, side), key=lambda objective: _urgency(view, side, objective)):
        free = [man for man in band if tasks.get(man.id, FIGHT) is FIGHT]
        if objective.kind == "slay":
            target = view.level.target_of(objective)
            if target in assignments and target not in tasks and assignments[target] is FIGHT and len(band) > 1:
                tasks[target] = Assignment("keep", view.fighters[target].at)
        elif objective.side == side:
            if not is_out_of_reach(view, objective):
                tasks |= _take_goal(view, objective, _able(view, free, objective), assignments, to_goal)
        elif objective.kind == "hold":
            free = [man for man in free if view.level.roster[man.id].stance in ("advance", "guard", "reserve")]
            tasks |= _contest_goal(view, objective, free, to_goal)
        elif view.level.defender == side:
            tasks |= _cover_exit(view, objective, [man for man in free if assignments[man.id] is FIGHT])
    assignments |= tasks
    return assignments | cheap_bonuses(view, side, assignments)


def _urgency(view: View, side: Side, objective: Objective) -> tuple[int, int]:
    """The order in which objectives get their pick of the band: a count that runs, the side's own, then the foe's."""
    if held := rounds_held(view, objective):
        return 0, objective.rounds - held
    return (1 if objective.side == side else 2), 0


def wanted_tiles(view: View, foes: list[FighterState]) -> list[Tile]:
    """Where those foes stand whom an objective requires to be attacked: a slay target, or any on a hold's goal."""
    objectives = [each for each in in_play(view, OTHER[foes[0].side]) if each.kind != "escape"] if foes else []
    wanted = [(view.level.target_of(each), each.goal) for each in objectives]
    return [foe.at for target, goal in wanted for foe in foes if foe.id == target or foe.at in goal]


def attack_costs(view: View, foes: list[FighterState]) -> list[int]:
    """For each of a side's fighters, the steps by which his foes would rather go for another."""
    if wanted := wanted_tiles(view, foes):
        walks = view.board.through_doors.walks_to(*wanted)
        onward = (walks[foe.at] if walks[foe.at] != NO_WALK else _IN_THE_WAY for foe in foes)
        return [_IN_THE_WAY + walk if walk else 0 for walk in onward]
    worth = [priority(view, foe) + (_FOCUS_STEPS if view.engagements[foe.id] else 0) for foe in foes]
    most = max(worth, default=0)
    return [most - each for each in worth]


def priority(view: View, foe: FighterState) -> int:
    """How much the objectives make that foe worth attacking, in extra tiles of walking."""
    if not view.level.objectives:
        return 0
    worth = _BONUS_PRIORITY if foe.id in view.level.bonus_targets else 0
    for objective in in_play(view, OTHER[foe.side]):
        if objective.kind == "slay":
            if foe.id == view.level.target_of(objective):
                return _MAX_PRIORITY
        elif objective.kind == "hold" or objective.side == foe.side:
            worth = max(worth, _MAX_PRIORITY - view.board.through_doors.walks_to(*objective.goal)[foe.at])
    return worth


def _able(view: View, band: list[FighterState], objective: Objective) -> list[FighterState]:
    """Those who can get to the goal."""
    walks = view.board.through_doors.walks_to(*objective.goal)
    return [man for man in band if walks[man.at] != NO_WALK]


def _nearest(band: list[FighterState], count: int, objective: Objective, to_goal: GoalCost) -> list[FighterState]:
    """That many who are nearest to the goal. Routes are costed only if the choice turns on them."""
    if len(band) <= count:
        return band
    there = [man for man in band if man.at in objective.goal]
    return (there if len(there) >= count else sorted(band, key=lambda man: to_goal(man, objective)))[:count]


def _nearest_goal(view: View, objective: Objective, man: FighterState) -> Tile:
    """The nearest goal tile, preferring a free one. He can get to one."""
    tiles = _nearest_first(view.board.through_doors, objective.goal, man.at)
    for tile in tiles:
        if tile == man.at or tile not in view.sides:
            return tile
    return tiles[0]


@lru_cache(maxsize=4096)
def _nearest_first(board: Board, goal: tuple[Tile, ...], start: Tile) -> list[Tile]:
    walks = board.walks_to(start)
    return sorted((tile for tile in goal if walks[tile] != NO_WALK), key=walks.__getitem__)


def _take_goal(
    view: View, objective: Objective, band: list[FighterState], assignments: dict[str, Assignment], to_goal: GoalCost
) -> dict[str, Assignment]:
    """Sends some of `band` to their side's goal. They leave their posts only if too few others can go."""
    wanted = objective.count - escaped_by(objective, view.state.escaped) if objective.kind == "escape" else 1
    if len(band) < wanted:
        return {}
    roster = view.level.roster
    sent = [man for man in band if roster[man.id].stance == "advance"]
    if len(sent) < wanted:
        posted = [man for man in band if roster[man.id].stance != "advance"]
        sent += _nearest(posted, wanted - len(sent), objective, to_goal)
    elif objective.kind != "escape":  # any of them will do for that, so all who are free to go make for the way out
        sent = _nearest(sent, wanted, objective, to_goal)
    contested = objective.kind == "hold" and any(
        view.sides.get(tile) == OTHER[objective.side] for tile in objective.goal
    )
    if contested and not any(assignments[man.id] is FIGHT for man in band if man is not sent[0]):
        return {sent[0].id: FIGHT}  # no count runs until somebody clears the goal
    kind: Literal["keep", "reach"] = "reach" if objective.kind == "escape" else "keep"
    firm = (
        objective.kind == "hold" and not contested and objective.rounds - rounds_held(view, objective) <= _FIRM_ROUNDS
    )
    why = "Makes for the marked ground, by the way that is least guarded."
    return {
        man.id: Assignment(kind, _nearest_goal(view, objective, man), firm, objective.goal, why, unless_barred=True)
        for man in sent
    }


def _contest_goal(
    view: View, objective: Objective, band: list[FighterState], to_goal: GoalCost
) -> dict[str, Assignment]:
    """Sends one fighter to the foe's goal, to stop its hold count. Once that count runs, guards leave their posts."""
    held = rounds_held(view, objective)
    assignments = {man.id: FIGHT for man in band if held}
    available = [man for man in band if held or view.level.roster[man.id].stance == "advance"]
    for man in _nearest(_able(view, available, objective), 1, objective, to_goal):
        tile = _nearest_goal(view, objective, man)
        if view.sides.get(tile) != objective.side:
            assignments[man.id] = Assignment(
                "keep", tile, goals=objective.goal, why="Goes to the marked ground, to stop their count."
            )
    return assignments


def _cover_exit(view: View, objective: Objective, band: list[FighterState]) -> dict[str, Assignment]:
    """Keeps defenders between the foe and his exit until he is close.

    If they went to meet him by one way, he could leave by another.
    """
    if not band or any(view.engagements.values()):
        return {}
    board, foes = view.board.through_doors, view.band(objective.side)
    to_band, to_exit = board.walks_to(*(man.at for man in band)), board.walks_to(*objective.goal)
    if not foes or any(to_band[foe.at] <= GUARD_RANGE for foe in foes):
        return {}
    lead = min(to_exit[foe.at] for foe in foes)
    stays = "Stays between the foe and the way out."
    return {
        man.id: Assignment("keep", man.at, stays=stays)
        for man in band
        if to_exit[man.at] < lead and not view.level.roster[man.id].route
    }
