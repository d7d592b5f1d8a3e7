"""Choosing an attack's opening: each is tried on scratch battles between veterans, and the worse ones drop out.

Where two moving bands will meet, and who will then have the room, is more than the planner's costs can foresee.
The dice are fixed and the level is the one that both sides know, so the choice follows from that level alone.
"""

from dataclasses import replace
from functools import cache, lru_cache
from math import sqrt

from game.ai.planner.openings import LAST_ROUND, Opening, candidate_openings
from game.ai.veteran.orders import orders_for
from game.battle import Battle
from game.rules.dice import SeededDice
from game.rules.level import OTHER, SIDES, Level, Side
from game.rules.secrecy import known_level
from game.rules.state import State, starting_state
from game.rules.view import View
from game.rules.walks import NO_WALK
from game.rules.winning import defending_side

MOST_FIGHTERS, MOST_TILES = 14, 2_000  # a larger level would take over a second, and is not rehearsed
_MOST_ROUNDS = 40  # of one scratch battle
_FIRST_BATTLES = 8  # of the planner's own plan. If it wins them all, nothing else is tried.
_HEATS = ((1, 8), (2, 4), (4, 2))  # the battles that each opening has fought by then, and how many go on
_FINAL = (8, 12, 16, 20)  # the same for those, and for the planner's own plan, for as long as they are close
_WIN = 0.75  # the least `_score` of a win; a loss has 0.5 at most
_CLOSE = 0.3  # in mean `_score`, divided by the root of the battles
_HEAD_START = 1.2  # of the planner's own plan, in total `_score`: about two more wins


def opening_for(view: View, side: Side) -> Opening | None:
    """The opening that the side is following, if any. Arrivals and new stances end it."""
    state = view.state
    if state.round > LAST_ROUND or state.arrived or state.stances:
        return None
    return _rehearsed(view.level, side)


def opening_of(level: Level, side: Side) -> Opening | None:
    """The opening with which a veteran or a master begins that level."""
    return _rehearsed(known_level(level), side)


def with_opening_of(level: Level, model: Level, side: Side) -> Level:
    """A level that is like `model`, with that one's opening written into its routes. It needs no rehearsal."""
    if level == model or not _may_rehearse(known_level(level), side):
        return level
    via, sent = (0, 0), {}
    if (opening := opening_of(model, side)) and level.open_board.is_floor(opening.via):
        via, sent = opening.via, dict(opening.last_rounds)
    fighters = []
    for id_, man in level.roster.items():
        if man.side == side and man.stance == "advance":
            goes = id_ in sent and level.open_board.walk(man.at, via) != NO_WALK
            man = replace(man, route=(via if goes else man.at,))
        fighters.append(man)
    return replace(level, fighters=tuple(fighters))


def _may_rehearse(level: Level, side: Side) -> bool:
    """Only an attacker does, and not if the designer has given any of his band a route."""
    if defending_side(level) != OTHER[side] or any(man.route for man in level.fighters if man.side == side):
        return False
    return len(level.fighters) <= MOST_FIGHTERS and level.board.width * level.board.height <= MOST_TILES


@lru_cache(maxsize=128)
def _rehearsed(level: Level, side: Side) -> Opening | None:
    if not _may_rehearse(level, side):
        return None
    start = View(level, starting_state(level))
    racing: list[Opening | None] = [*candidate_openings(start, side)]

    @cache
    def score(opening: Opening | None, number: int) -> float:
        return _score(start, side, _fight(start, side, opening, number))

    def ranked(openings: list[Opening | None], battles: int) -> dict[Opening | None, float]:
        totals = {each: sum(score(each, number) for number in range(battles)) for each in openings}
        means = {each: (total + (0 if each else _HEAD_START)) / battles for each, total in totals.items()}
        return dict(sorted(means.items(), key=lambda each: -round(each[1], 6)))

    if not racing or all(score(None, number) >= _WIN for number in range(_FIRST_BATTLES)):
        return None
    for battles, go_on in _HEATS:
        racing = list(ranked(racing, battles))[:go_on]
    racing.insert(0, None)
    for battles in _FINAL:
        if len(racing) > 1:
            means = ranked(racing, battles)
            racing = [each for each, mean in means.items() if max(means.values()) - mean < _CLOSE / sqrt(battles)]
    return racing[0]


def _fight(start: View, side: Side, opening: Opening | None, number: int) -> State:
    dice = SeededDice(f"opening {number}")
    battle = Battle.imagine(start, dice)
    while not battle.result and battle.view.state.round <= _MOST_ROUNDS:
        battle.fight(*[orders_for(battle.view, each, dice, opening if each == side else None) for each in SIDES])
    return battle.view.state


def _score(start: View, side: Side, end: State) -> float:
    """From 0 to 1.1. Health and time to spare tell a sure win from a lucky one in fewer battles than wins alone."""

    def health_left(whose: Side) -> float:
        left = sum(man.health for man in (*end.fighters, *end.escaped) if man.side == whose)
        return left / max(1, sum(man.kit.health for man in start.level.fighters if man.side == whose))

    if end.result and end.result.winner == side:
        return _WIN + 0.2 * health_left(side) + 0.15 * (1 - end.round / start.level.last_round)
    return 0.45 * (1 - health_left(OTHER[side])) + 0.05 * health_left(side)
