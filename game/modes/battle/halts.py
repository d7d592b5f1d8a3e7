"""Marches that are cut short: who may stop one, and afterwards who did."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache

from game.battle import Round
from game.modes.battle.round_events import events_by_type
from game.odds.intent import Intents
from game.rules.events import Foiled
from game.rules.footing import footings, gap_between
from game.rules.ground import EXTENDED
from game.rules.level import OTHER, Level
from game.rules.orders import FOOTWORK, Action
from game.rules.terrain import Tile, distance
from game.rules.view import View
from game.text.numbers import plural, tiles

_MOST_TOLD = 2


def may_stop(view: View, fighter: str, steps: Sequence[Tile], intents: Intents | None) -> str | None:
    """The first foe who may move into reach before the last of these steps. With no intents, any foe may march."""
    man = view.fighters[fighter]
    foes = [foe for foe in view.band(OTHER[man.side]) if foe.id not in view.engagements[fighter]]
    for taken, at in enumerate((man.at, *steps)[:-1]):
        for foe in sorted(foes, key=lambda foe: distance(at, foe.at)):
            if distance(at, foe.at) > EXTENDED + taken + 1:
                break
            for there in _places(view, foe.id, taken + 1, intents):
                gap = gap_between(view.board, {}, man.side, at, there) if there != at else None
                if gap and footings(view.arms[fighter], view.arms[foe.id], gap):
                    return foe.id
    return None


def _places(view: View, foe: str, passes: int, intents: Intents | None) -> Iterator[Tile]:
    """Where he may have got to. Marchers take a step each in every pass."""
    at, steps = view.fighters[foe].at, min(passes, view.allowance(foe))
    if intents is None:
        yield from _within(view, at, steps)
        return
    for order in intents[foe].chances if foe in intents else ():
        if order.action is Action.MARCH:
            yield from order.path[:steps] or _within(view, at, steps)
        elif order.action in FOOTWORK:
            yield from _within(view, at, 1)


@lru_cache(maxsize=256)
def _within(view: View, at: Tile, steps: int) -> frozenset[Tile]:
    nearer = _within(view, at, steps - 1) if steps > 1 else (at,)
    return frozenset(step for tile in nearer for step in view.board.steps(tile))


def halts_text(level: Level, fought: Round, fighters: Collection[str], names: Mapping[str, str]) -> str:
    """`Thibaut stopped Wren's march 1 tile short.` Empty if the marches of these fighters all went their length."""
    marchers = [id_ for id_, order in fought.orders.items() if id_ in fighters and order.action is Action.MARCH]
    if not marchers:
        return ""
    view, events, told = View(level, fought.before), events_by_type(fought), []
    excused = {event.fighter for event in events.falls} | {event.fighter for event in events.doors}
    foiled = {event.fighter: event.cause for event in fought.events if isinstance(event, Foiled)}
    for id_ in (id_ for id_ in marchers if id_ not in excused):
        order, march, allowance = fought.orders[id_], f"{names[id_]}'s march", view.allowance(id_)
        gone = sum(step.fighter == id_ and step.cause == "march" for step in events.steps)
        short = min(allowance, len(order.path) or allowance) - gone
        pairs = (pair for pair in events.engagements if id_ in (pair.fighter, pair.foe))
        met = [pair.foe if pair.fighter == id_ else pair.fighter for pair in pairs]
        if foiled.get(id_) == "pinned":
            told.append(f"A foe's order stopped {march}.")
        elif not short or id_ in foiled or order.foe in met:
            continue
        elif met:
            told.append(f"{names[met[0]]} stopped {march}{f' {tiles(short)} short' if order.path else ''}.")
        elif order.path:
            told.append(f"{march} was blocked {tiles(short)} short.")
    if untold := len(told[_MOST_TOLD:]):
        told[_MOST_TOLD:] = [f"{plural(untold, 'more march', 'more marches')} fell short."]
    return " ".join(told)
