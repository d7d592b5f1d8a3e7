"""Choosing ground and weapon before a fight: where to wait for a foe who has to come, and when to change weapon."""

from collections.abc import Sequence
from functools import lru_cache

from game.ai.heuristics import ground_lead
from game.ai.holding_on import help_due
from game.ai.objectives import in_play
from game.ai.planner.ranges import needs_room
from game.ai.planner.threats import Placing
from game.rules.arms import with_sidearm
from game.rules.board import Board
from game.rules.ground import EXTENDED, GROUNDS, LONGEST_RANGE, Ground
from game.rules.level import OTHER, Side
from game.rules.state import FighterState
from game.rules.steps import descend
from game.rules.terrain import distance
from game.rules.view import View
from game.rules.walks import Walks

_PLANNING_RANGE = 20  # steps within which a side looks for better ground
_NARROW_EXITS = 5  # a tile with no more steps out of it than this is a narrow place
_MIN_WAIT_GAIN = 1.5  # damage a round, for each fighter
_MIN_DRAW_GAIN = 1.0  # damage a round
_CHOKE_POINT_BONUS = 3.0  # damage a round, for meeting foes as they come out of a narrow place
_MAX_WAIT_ROUNDS = 5  # rounds for which a side that has to attack will wait on good ground


@lru_cache(maxsize=24)
def walks_to_ground(board: Board, ground: Ground) -> Walks:
    return board.walks_round(tile for tile in board.floor() if board.ground(tile) is ground)


def can_wait(view: View, side: Side) -> bool:
    """Whether the side may wait for a foe who is coming: briefly, unless the round limit favours it."""
    level = view.level
    if any(objective.side == side or objective.kind != "slay" for objective in in_play(view, side)):
        return False
    if level.defender != side and help_due(view, OTHER[side]):
        return False
    return level.defender == side if level.defender else view.state.round <= _MAX_WAIT_ROUNDS


@lru_cache(maxsize=1024)
def better_ground(board: Board, band: Placing, foes: Placing) -> Sequence[Ground]:
    """Where each would wait for the foe, if that beats going to meet him. They wait together or not at all."""
    to_foes = board.walks_to(*[at for at, _ in foes])
    leader = min((at for at, _ in band), key=to_foes.__getitem__)
    if not 0 < to_foes[leader] <= _PLANNING_RANGE:
        return ()
    way = descend(board, to_foes, leader, _PLANNING_RANGE)
    foe_arms = [arms for at, arms in foes if distance(at, way[-1]) <= EXTENDED]
    middle = way[len(way) // 2]
    halfway, narrow = board.ground(middle) or Ground.OPEN, len(board.steps(middle)) <= _NARROW_EXITS
    chosen, gain = [], 0.0
    for at, arms in band:
        scores = {
            ground: sum(ground_lead(arms, each, ground) for each in foe_arms) / len(foe_arms) for ground in GROUNDS
        }
        for ground in GROUNDS:
            if narrow and LONGEST_RANGE[ground] > LONGEST_RANGE[halfway]:
                scores[ground] += _CHOKE_POINT_BONUS
        nearby = [ground for ground in GROUNDS if walks_to_ground(board, ground)[at] <= arms.move]
        chosen.append(max(nearby, key=scores.__getitem__))
        gain += scores[chosen[-1]] - scores[halfway]
    return chosen if gain > _MIN_WAIT_GAIN * len(band) else ()


def should_draw(view: View, man: FighterState) -> bool:
    """Whether an unengaged fighter changes to his sidearm: it suits the ground, and a foe is one March away."""
    arms = view.arms[man.id]
    if not man.kit.sidearm or needs_room(with_sidearm(arms)):  # that one is left to `Ranges`
        return False
    near = [foe for foe in view.band(OTHER[man.side]) if distance(man.at, foe.at) <= arms.move + 1]
    if not near:
        return False
    walks = view.board.walks_to(man.at)
    foe = min(near, key=lambda foe: walks[foe.at])
    grounds = (view.board.ground(man.at), view.board.ground(foe.at))
    ground, foe_arms = min(filter(None, grounds), key=LONGEST_RANGE.__getitem__), view.arms[foe.id]
    gain = ground_lead(with_sidearm(arms), foe_arms, ground) - ground_lead(arms, foe_arms, ground)
    return walks[foe.at] <= arms.move + 1 and gain > _MIN_DRAW_GAIN
