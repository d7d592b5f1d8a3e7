"""Plain sentences for what happened in a beat."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar

from game.rules.events import (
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
from game.rules.orders import Action
from game.text.numbers import listed

Names = Mapping[str, str]
E = TypeVar("E")

_TRIES = {
    Action.STRIKE: "Strikes",
    Action.FEND: "Fends",
    Action.CLOSE: "Closes",
    Action.WITHDRAW: "Withdraws",
    Action.SET_UP: "Sets up",
    Action.TRICK: "tries a Dirty trick",
    Action.RUSH: "tries a Shield rush",
    Action.DRAW: "Draws",
}
_DENIES = {
    Action.STRIKE: "turns {}'s blow",
    Action.FEND: "stays clear of {}'s point",
    Action.CLOSE: "keeps {} off",
    Action.WITHDRAW: "does not let {} go",
    Action.TRICK: "sees through {}'s trick",
    Action.RUSH: "stands up to {}'s rush",
}
_TIMES = {1: "", 2: " twice", 3: " three times"}


def exchange_sentence(test: Tested, events: Sequence[Event], names: Names) -> str:
    lead, other = test.first, test.second
    if test.winner == other.fighter or (test.winner is None and lead.action is None):
        lead, other = other, lead
    name, foe = names[lead.fighter], names[other.fighter]
    if test.winner:
        deeds = list(_deeds(lead, other, events, names)) or [_denial(lead, other, foe)]
        if len(deeds) == 1 and deeds[0].startswith("but "):
            opening = f"{name} {_tries(lead)} and wins, {deeds[0]}."
        else:
            opening = f"{listed([f'{name} {_tries(lead)}', *deeds], most=9)}."
    elif other.action is None and lead.action in (Action.SET_UP, Action.DRAW):
        opening = f"{name} {_tries(lead)} while {foe} is busy elsewhere."
    elif other.action is None and lead.action is Action.WITHDRAW:
        opening = f"{name} tries to Withdraw, but cannot shake off even the distracted {foe}."
    elif other.action is None:
        opening = f"{name} {_tries(lead)}, but gets nothing past the distracted {foe}."
    elif lead.action is other.action:
        opening = f"{name} {_tries(lead)} and so does {foe}: a tie."
    else:
        opening = f"{name} {_tries(lead)} as {foe} {_tries(other)}: a tie."
    return " ".join(filter(None, (opening, aftermath(events, names))))


def march_sentence(events: Sequence[Event], names: Names) -> str:
    marchers = list(dict.fromkeys(names[step.fighter] for step in _only(events, Stepped)))
    parts = [f"{listed(marchers)} {'marches' if len(marchers) == 1 else 'march'}."] if marchers else []
    foiled = _only(events, Foiled)
    if pinned := [names[each.fighter] for each in foiled if each.cause == "pinned"]:
        parts.append(f"{listed(pinned)} cannot march, pinned by a foe's order.")
    if idle := [names[each.fighter] for each in foiled if each.cause == "fallen"]:
        parts.append(f"There is nobody left for {listed(idle)} to follow.")
    met = [f"{names[pair.fighter]} meets {names[pair.foe]}" for pair in _only(events, Engaged)]
    if met:
        parts.append(f"{listed(met)}." if len(met) <= 2 else "The lines meet.")
    return " ".join(parts)


def aftermath(events: Sequence[Event], names: Names) -> str:
    """Falls, edges, changes of weapon, escapes and the end."""
    parts = []
    for event in events:
        match event:
            case Fell():
                parts.append(f"{names[event.fighter]} {'goes into the pit' if event.pit else 'falls'}.")
            case Rearmed():
                verb = "draws the" if event.action is Action.DRAW else "picks up the"
                drops = f"drops the {weapon_name(event.dropped).lower()} and " if event.dropped else ""
                parts.append(f"{names[event.fighter]} {drops}{verb} {weapon_name(event.weapon).lower()}.")
            case Result():
                parts.append(result_sentence(event))
    if poised := [names[event.fighter] for event in _only(events, SetUp)]:
        parts.append(f"{listed(poised)} {'has' if len(poised) == 1 else 'have'} an edge next round.")
    if away := [names[event.fighter] for event in _only(events, Escaped)]:
        parts.append(f"{listed(away)} {'escapes' if len(away) == 1 else 'escape'}.")
    return " ".join(parts)


def result_sentence(result: Result) -> str:
    side = (result.winner or "").capitalize()
    if result.cause == "round-limit":
        return f"The last round is over: {side} has held out." if side else "The last round is over: it is a draw."
    if not side:
        return "Each side wins in the same round: it is a draw."
    return f"{side} gains its objective." if result.cause == "objective" else f"{side} holds the field."


def _deeds(lead: Throw, other: Throw, events: Sequence[Event], names: Names) -> Iterator[str]:
    foe = names[other.fighter]
    steps = _only(events, Stepped)
    own = [step for step in steps if step.fighter == lead.fighter]
    if any(step.cause == "driven" for step in steps):
        yield f"drives {foe} back"
    elif trade := next((step for step in steps if step.cause == "trade"), None):
        yield f"trades places with {names[trade.fighter]}"
    elif own:
        way = "back" if lead.action is Action.WITHDRAW else "in"
        yield f"steps {way}" + (f" {len(own)} tiles" if len(own) > 1 else "")
    if own and any({pair.fighter, pair.foe} == {lead.fighter, other.fighter} for pair in _only(events, Parted)):
        yield f"breaks clear of {foe}"
    if _only(events, GotInside):
        yield f"gets inside {foe}'s reach"
    wounds = _only(events, Wounded)
    if _only(events, Shaken) and not any(fell.fighter == other.fighter for fell in _only(events, Fell)):
        yield f"puts {foe} off balance"
    for wound in wounds:
        yield f"hits {foe}{_TIMES.get(wound.hits, f' {wound.hits} times')} for {wound.hits * wound.damage}"
    for foiled in _only(events, Foiled):
        if foiled.cause == "fallen":
            yield "but too late: one of them is down"
        elif not wounds:
            yield "finds no room to step"


def _denial(lead: Throw, other: Throw, foe: str) -> str:
    """For a win that changes nothing but to spoil the foe's order."""
    if lead.action is Action.FEND:
        return f"holds {foe} off, but is not ready to hit"
    if lead.action in (Action.TRICK, Action.RUSH):
        return f"puts {foe} off balance"
    if other.action in _DENIES:
        return _DENIES[other.action].format(foe)
    return f"keeps an eye on {foe}"


def _tries(throw: Throw) -> str:
    return _TRIES.get(throw.action or Action.WAIT, "waits")


def _only(events: Sequence[Event], kind: type[E]) -> list[E]:
    return [event for event in events if isinstance(event, kind)]
