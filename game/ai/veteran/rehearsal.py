"""Choosing an attack's opening, by trying some on scratch battles between veterans.

Where two moving bands will meet, and who will then have the room, is more than the planner's costs can foresee.
The dice are fixed and the level is the one that both sides know, so the choice follows from that level alone.
"""

from dataclasses import replace
from functools import lru_cache, partial
from math import sqrt

from game.ai.planner.openings import LAST_ROUND, Opening, candidate_openings
from game.ai.veteran.opening_race import best_opening
from game.ai.veteran.scratch_battle import try_opening
from game.rules.level import OTHER, Level, Side
from game.rules.secrecy import known_level
from game.rules.state import starting_state
from game.rules.view import View
from game.rules.walks import NO_WALK
from game.rules.winning import defending_side

MOST_FIGHTERS, MOST_TILES = 14, 2_000  # on a larger level the budget buys too few battles
_BUDGETS = {"veteran": 10_000, "master": 18_000}  # fighter-rounds. The master's must fit the 3 s of his first orders.
_BUDGETED_FIGHTERS = 7  # with more, each fighter-round costs more, and the budget shrinks
_LEAST_BUDGET = 6_000


def opening_for(view: View, side: Side, who: str = "veteran") -> Opening | None:
    """The opening that the side is following, if any. Arrivals and new stances end it."""
    state = view.state
    if state.round > LAST_ROUND or state.arrived or state.stances:
        return None
    return _rehearsed(view.level, side, who)


def opening_of(level: Level, side: Side, who: str = "veteran") -> Opening | None:
    """The opening with which that commander begins that level."""
    return _rehearsed(known_level(level), side, who)


def with_opening_of(level: Level, model: Level, side: Side, who: str = "veteran") -> Level:
    """A level that is like `model`, with that one's opening written into its routes. It needs no rehearsal."""
    if level == model or not _may_rehearse(known_level(level), side):
        return level
    via, sent = (0, 0), {}
    if (opening := opening_of(model, side, who)) and level.open_board.is_floor(opening.via):
        via, sent = opening.via, dict(opening.last_rounds)
    fighters = []
    for id_, man in level.roster.items():
        if man.side == side and man.stance == "advance":
            goes = id_ in sent and level.open_board.walk(man.at, via) != NO_WALK
            man = replace(man, route=(via if goes else man.at,))
        fighters.append(man)
    return replace(level, fighters=tuple(fighters))


def is_small_attack(level: Level, side: Side) -> bool:
    is_small = len(level.fighters) <= MOST_FIGHTERS and level.board.width * level.board.height <= MOST_TILES
    return is_small and defending_side(level) == OTHER[side]


def _may_rehearse(level: Level, side: Side) -> bool:
    """Not if the designer has given any of his band a route."""
    return is_small_attack(level, side) and not any(man.route for man in level.fighters if man.side == side)


@lru_cache(maxsize=128)
def _rehearsed(level: Level, side: Side, who: str) -> Opening | None:
    if not _may_rehearse(level, side):
        return None
    start = View(level, starting_state(level))
    share = _BUDGETED_FIGHTERS / len(level.fighters)
    budget = max(_LEAST_BUDGET, int(_BUDGETS[who] * share * sqrt(share)))
    return best_opening(candidate_openings(start, side), partial(try_opening, start, side), budget)
