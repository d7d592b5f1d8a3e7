"""Plain sentences for what happened in a beat."""

from collections.abc import Container, Iterator, Mapping, Sequence
from typing import TypeVar, assert_never

from game.errors import printable
from game.rules.events import (
    Announced,
    Arrived,
    DoorFoiled,
    DoorMoved,
    DoorStruck,
    Engaged,
    Escaped,
    Event,
    Fell,
    Foiled,
    GotInside,
    Parted,
    Rearmed,
    Result,
    SetUp,
    Shaken,
    Stepped,
    Tested,
    Throw,
    Wounded,
)
from game.rules.notation import weapon_name
from game.rules.orders import ACTION_NAMES, Action
from game.text.actions import phrases
from game.text.numbers import listed, noun_for, signed, with_minus
from game.text.orders import MODIFIER_NAMES

Names = Mapping[str, str]
E = TypeVar("E")

_TIMES = {1: "", 2: " twice", 3: " three times"}
_DOOR_FAILURES = {
    "wounded": "{} is wounded, and lets the door be.",
    "driven": "{} is driven from the door.",
    "blocked": "{} cannot shut the door: somebody stands in it.",
}
_ATTACKS = (Action.STRIKE, Action.FEND, Action.TRICK, Action.RUSH)


def exchange_sentence(test: Tested, events: Sequence[Event], names: Names, down: Container[str] = ()) -> str:
    """An opposed test and what followed from it, told from the winner's side. `down` have been seen to fall."""
    actor, other = test.first, test.second
    if test.winner == other.fighter or (test.winner is None and actor.action is None):
        actor, other = other, actor
    name, foe = names[actor.fighter], names[other.fighter]
    if test.winner:
        effects = list(_win_effects(actor, other, events, names, down)) or [_empty_win(actor, other, foe)]
        if len(effects) == 1 and effects[0].startswith("but "):
            opening = f"{name} {_attempt(actor)} and wins, {effects[0]}."
        else:
            opening = f"{listed([f'{name} {_attempt(actor)}', *effects], most=9)}."
    elif other.action is None and actor.action in (Action.SET_UP, Action.DRAW):
        opening = f"{name} {_attempt(actor)} while {foe} is busy elsewhere."
    elif other.action is None and actor.action is Action.WITHDRAW:
        opening = f"{name} tries to Withdraw, but cannot shake off even the distracted {foe}."
    elif other.action is None:
        opening = f"{name} {_attempt(actor)}, but gets nothing past the distracted {foe}."
    elif actor.action is other.action:
        opening = f"{name} {_attempt(actor)} and so does {foe}: a tie."
    else:
        opening = f"{name} {_attempt(actor)} as {foe} {_attempt(other)}: a tie."
    return " ".join(filter(None, (opening, aftermath(events, names))))


def throw_sum(throw: Throw, names: Names) -> str:
    """`Wat, Strike: die 7, attack +6, range −1 = 12`"""
    terms = [f"{MODIFIER_NAMES.get(term, term)} {signed(value)}" for term, value in throw.terms]
    order = ACTION_NAMES[throw.action] if throw.action else "distracted"
    return f"{names[throw.fighter]}, {order}: {', '.join([f'die {throw.die}', *terms])} = {with_minus(throw.total)}"


def march_sentence(events: Sequence[Event], names: Names) -> str:
    marchers = list(dict.fromkeys(names[step.fighter] for step in _of_type(events, Stepped)))
    parts = [f"{listed(marchers)} {noun_for(len(marchers), 'marches', 'march')}."] if marchers else []
    foiled = _of_type(events, Foiled)
    if pinned := [names[each.fighter] for each in foiled if each.cause == "pinned"]:
        parts.append(f"{listed(pinned)} cannot march, pinned by a foe's order.")
    if idle := [names[each.fighter] for each in foiled if each.cause == "fallen"]:
        parts.append(f"There is nobody left for {listed(idle)} to follow.")
    met = [f"{names[pair.fighter]} meets {names[pair.foe]}" for pair in _of_type(events, Engaged)]
    if met:
        parts.append(f"{listed(met)}." if len(met) <= 2 else "The lines meet.")
    return " ".join(parts)


def aftermath(events: Sequence[Event], names: Names) -> str:
    """Sentences for falls, changes of weapon, doors, messages, edges gained, escapes, arrivals and the result."""
    parts = []
    for event in events:
        match event:
            case Fell(pit=True):
                parts.append(f"{names[event.fighter]} goes into the pit.")
            case Fell():
                blow = "" if _of_type(events, Wounded) else f" to {names[event.by]}'s blow"
                parts.append(f"{names[event.fighter]} falls{blow}.")
            case Rearmed():
                verb = "draws the" if event.action is Action.DRAW else "picks up the"
                drops = f"drops the {weapon_name(event.dropped).lower()} and " if event.dropped else ""
                parts.append(f"{names[event.fighter]} {drops}{verb} {weapon_name(event.weapon).lower()}.")
            case Result():
                parts.append(result_sentence(event))
            case DoorMoved() | DoorStruck() | DoorFoiled():
                parts.append(_door_sentence(event, names))
            case Announced():
                parts.append(printable(event.message))
            case SetUp() | Escaped() | Arrived():
                pass  # told below, all fighters in one sentence
            case Tested() | Wounded() | Shaken() | Stepped() | GotInside() | Foiled() | Engaged() | Parted():
                pass  # told by `exchange_sentence` or `march_sentence`
            case _:
                assert_never(event)
    if set_up := [names[event.fighter] for event in _of_type(events, SetUp)]:
        parts.append(f"{listed(set_up)} {noun_for(len(set_up), 'has', 'have')} an edge next round.")
    if escaped := [names[event.fighter] for event in _of_type(events, Escaped)]:
        parts.append(f"{listed(escaped)} {noun_for(len(escaped), 'escapes', 'escape')}.")
    if arrived := [names[event.fighter] for event in _of_type(events, Arrived)]:
        parts.append(f"{listed(arrived)} {noun_for(len(arrived), 'arrives', 'arrive')}.")
    return " ".join(parts)


def _door_sentence(event: DoorMoved | DoorStruck | DoorFoiled, names: Names) -> str:
    match event:
        case DoorMoved():
            verb = "opens" if event.open else "shuts"
            return f"{names[event.fighter]} {verb} the door." if event.fighter else f"A door {verb}."
        case DoorStruck(strength=0):
            return f"{names[event.fighter]} breaks the door down."
        case DoorStruck():
            return f"{names[event.fighter]} hits the door for {event.damage}; it has {event.strength} left."
        case DoorFoiled():
            return _DOOR_FAILURES[event.cause].format(names[event.fighter])
        case _:
            assert_never(event)


def result_sentence(result: Result) -> str:
    side = (result.winner or "").capitalize()
    match result.cause:
        case "round-limit":
            return f"The last round is over: {side} has held out." if side else "The last round is over: it is a draw."
        case "objective":
            win = f"{side} gains its objective."
        case "rout":
            win = f"{side} holds the field."
        case _:
            assert_never(result.cause)
    return win if side else "Each side wins in the same round: it is a draw."


def _win_effects(
    actor: Throw, other: Throw, events: Sequence[Event], names: Names, down: Container[str]
) -> Iterator[str]:
    """A phrase for each thing that the winner of a test achieved."""
    foe = names[other.fighter]
    steps = _of_type(events, Stepped)
    own = [step for step in steps if step.fighter == actor.fighter]
    if any(step.cause == "driven" for step in steps):
        yield f"drives {foe} back"
    elif trade := next((step for step in steps if step.cause == "trade"), None):
        yield f"trades places with {names[trade.fighter]}"
    elif own:
        way = "back" if actor.action is Action.WITHDRAW else "in"
        yield f"steps {way}" + (f" {len(own)} tiles" if len(own) > 1 else "")
    if own and any({pair.fighter, pair.foe} == {actor.fighter, other.fighter} for pair in _of_type(events, Parted)):
        yield f"breaks clear of {foe}"
    if _of_type(events, GotInside):
        yield f"gets inside {foe}'s reach"
    wounds = _of_type(events, Wounded)
    if _of_type(events, Shaken) and not any(fell.fighter == other.fighter for fell in _of_type(events, Fell)):
        yield f"stops {foe} short, off balance" if actor.action is Action.FEND else f"puts {foe} off balance"
    for wound in wounds:
        times = _TIMES.get(wound.hits, f" {wound.hits} times")
        if wound.riposte:
            yield phrases(other.action).defeated.format(foe) if other.action in _ATTACKS else f"catches {foe} open"
            yield f"ripostes{times} for {wound.total}"
        else:
            yield f"hits {foe}{times} for {wound.total}"
    for foiled in _of_type(events, Foiled):
        match foiled.cause:
            case "fallen":
                yield "but falls before the step" if actor.fighter in down else f"but {foe} is already down"
            case "no-room" | "pinned":
                if not wounds:
                    yield "finds no room to step"
            case _:
                assert_never(foiled.cause)


def _empty_win(actor: Throw, other: Throw, foe: str) -> str:
    """The phrase for a win whose only effect is that the foe's order fails."""
    if actor.action is Action.FEND:
        return f"holds {foe} off, but is not ready to hit"
    if actor.action in (Action.TRICK, Action.RUSH):
        return f"puts {foe} off balance"
    return phrases(other.action or Action.WAIT).defeated.format(foe)


def _attempt(throw: Throw) -> str:
    return phrases(throw.action or Action.WAIT).attempt


def _of_type(events: Sequence[Event], kind: type[E]) -> list[E]:
    return [event for event in events if isinstance(event, kind)]
