"""A round in a line or two: who fell, and then who was hurt."""

from collections import Counter
from collections.abc import Mapping

from game.battle import Round
from game.rules.events import Arrived, DoorMoved, DoorStruck, Engaged, Escaped, Fell, Stepped, Tested, Wounded
from game.text.numbers import listed

_MOST_NAMED = 3  # of the fallen, and of the wounded


def falls_summary(fought: Round, names: Mapping[str, str]) -> str:
    """`Wat fell to Ranulf.` Empty if nobody fell."""
    falls = [event for event in fought.events if isinstance(event, Fell)]
    if len(falls) > _MOST_NAMED:
        return f"{listed([names[fell.fighter] for fell in falls], most=2 * _MOST_NAMED)} fell."
    return " ".join(
        f"{names[fell.by]} drove {names[fell.fighter]} into the pit."
        if fell.pit
        else f"{names[fell.fighter]} fell to {names[fell.by]}."
        for fell in falls
    )


def round_summary(fought: Round, names: Mapping[str, str]) -> str:
    """`Wat fell to Ranulf. Agnes took 8, Edda 4.` The falls come first, then escapes, the worst wounds and news."""
    fallen = {event.fighter for event in fought.events if isinstance(event, Fell)}
    taken = Counter[str]()
    for event in fought.events:
        if isinstance(event, Wounded) and event.fighter not in fallen:
            taken[event.fighter] += event.total
    parts = [falls_summary(fought, names)]
    if escaped := [names[event.fighter] for event in fought.events if isinstance(event, Escaped)]:
        parts.append(f"{listed(escaped)} escaped.")
    if taken:
        (worst, most), *others = taken.most_common(_MOST_NAMED)
        wounds = ", ".join([f"{names[worst]} took {most}", *(f"{names[id_]} {lost}" for id_, lost in others)])
        unnamed = len(taken) - _MOST_NAMED
        parts.append(f"{wounds}; {unnamed} more hurt." if unnamed > 0 else f"{wounds}.")
    struck = [event for event in fought.events if isinstance(event, DoorStruck)]
    if breakers := [names[blow.fighter] for blow in struck if not blow.strength]:
        parts.append(f"{listed(breakers, most=_MOST_NAMED)} broke a door.")
    if arrived := [names[event.fighter] for event in fought.events if isinstance(event, Arrived)]:
        parts.append(f"{listed(arrived, most=_MOST_NAMED)} arrived.")
    if told := " ".join(filter(None, parts)):
        return told
    if struck:
        doors = len({blow.at for blow in struck})
        return f"{'A door' if doors == 1 else f'{doors} doors'} took {sum(blow.damage for blow in struck)}, and held."
    if moved := [event for event in fought.events if isinstance(event, DoorMoved)]:
        return f"A door was {'opened' if moved[-1].open else 'shut'}."
    if any(isinstance(event, Tested) for event in fought.events):
        return "Nobody was hurt."
    if met := [event for event in fought.events if isinstance(event, Engaged)]:
        return "The lines met." if met[1:] else f"{names[met[0].fighter]} met {names[met[0].foe]}."
    return "Only marching." if any(isinstance(event, Stepped) for event in fought.events) else "Nobody fought."
