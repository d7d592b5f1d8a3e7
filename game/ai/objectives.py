"""Which of a level's objectives a side plays for, and which it plays against."""

from collections.abc import Iterator
from functools import lru_cache
from typing import assert_never

from game.ai.door_delays import door_delays
from game.ai.stances import FIGHT, Assignment
from game.rules.level import OTHER, Objective, Side
from game.rules.steps import route
from game.rules.terrain import Tile, distance
from game.rules.view import View
from game.rules.winning import Standing, escaped_by, is_lost, is_met

_ROUNDS_A_FOE = 4  # that it takes to get past one foe
_GUARDING = 3  # tiles within which a foe is taken to guard a goal
_SAFE_ODDS = 2  # a side can spare a man for a bonus that takes him off the board if it is left with this many to one


def in_play(view: View, side: Side) -> tuple[Objective, ...]:
    """The objectives that decide the battle, as that side plays it: all the foe's, and last the quickest of its own."""
    objectives = view.level.objectives
    if not objectives or (len(objectives) == 1 and not objectives[0].bonus):
        return objectives
    return _chosen(view, side)


def rounds_held(view: View, objective: Objective) -> int:
    return view.state.held_for(view.level.objectives.index(objective))


def is_out_of_reach(view: View, objective: Objective) -> bool:
    return is_lost(view.level, view.state, view.level.objectives.index(objective))


def cheap_bonuses(view: View, side: Side, assignments: dict[str, Assignment]) -> dict[str, Assignment]:
    """Sends to a bonus's goal those who have no other task, no fight, and no more than one March to go."""
    sent: dict[str, Assignment] = {}
    if not any(objective.bonus for objective in view.level.objectives):
        return sent
    band, foes = view.band(side), view.band(OTHER[side])
    for objective in _undecided(view):
        if not objective.bonus or objective.side != side or objective.kind == "slay":
            continue
        if objective.kind == "hold":
            wanted = 1
            can_spare = len(band) > len(foes) and all(foe.at not in objective.goal for foe in foes)
        else:
            wanted = objective.count - escaped_by(objective, view.state.escaped)
            needed = any(each.side == side and each.kind == "escape" for each in in_play(view, side))
            can_spare = not needed and len(band) - wanted >= _SAFE_ODDS * max(1, len(foes))
        walks = view.board.walks_to(*objective.goal)
        idle = [
            man
            for man in band
            if assignments[man.id] is FIGHT
            and man.id not in sent
            and (not walks[man.at] or (not view.engagements[man.id] and walks[man.at] <= view.allowance(man.id)))
        ]
        if can_spare and len(idle) >= wanted:
            for man in sorted(idle, key=lambda man: walks[man.at])[:wanted]:
                tile = min(objective.goal, key=view.board.walks_to(man.at).__getitem__)
                why = "The bonus is close by, and the side can spare a fighter."
                sent[man.id] = Assignment("keep", tile, goals=objective.goal, why=why)
    return sent


@lru_cache(maxsize=4)
def _chosen(view: View, side: Side) -> tuple[Objective, ...]:
    deciding = [objective for objective in _undecided(view) if not objective.bonus]
    own = [objective for objective in deciding if objective.side == side]
    if len(own) > 1:
        own = [min(own, key=lambda objective: _rounds_to_meet(view, objective))]
    return (*[objective for objective in deciding if objective.side != side], *own)


def _undecided(view: View) -> Iterator[Objective]:
    level, standing = view.level, Standing.of(view.state)
    for index, objective in enumerate(level.objectives):
        if not is_met(level, standing, index) and not is_lost(level, view.state, index):
            yield objective


def _rounds_to_meet(view: View, objective: Objective) -> float:
    """A rough guess. It falls as the side gets on with that objective, so the side keeps to its choice."""
    goal: tuple[Tile, ...] = objective.goal
    wanted, stay = 1, 0
    match objective.kind:
        case "hold":
            stay = objective.rounds - rounds_held(view, objective)
        case "escape":
            wanted = objective.count - escaped_by(objective, view.state.escaped)
        case "slay":
            target = view.fighters.get(view.level.target_of(objective) or "")
            goal = (target.at,) if target else ()
        case _:
            assert_never(objective.kind)
    band = view.band(objective.side)
    if not goal or len(band) < wanted:
        return float("inf")
    delays = {at: delay for delay, at in door_delays(view, objective.side)}
    marches = sorted(_steps(view, man.at, goal, delays) / view.arms[man.id].move for man in band)
    guards = sum(any(distance(foe.at, tile) <= _GUARDING for tile in goal) for foe in view.band(OTHER[objective.side]))
    return marches[wanted - 1] + stay + _ROUNDS_A_FOE * guards


def _steps(view: View, start: Tile, goal: tuple[Tile, ...], delays: dict[Tile, int]) -> float:
    board = view.board.through_doors
    end = min(goal, key=board.walks_to(start).__getitem__)
    path = route(board, start, end, toll=lambda tile: delays.get(tile, 0))
    return float("inf") if path is None else sum(1 + delays.get(tile, 0) for tile in path)
