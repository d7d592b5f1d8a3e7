"""The level as the players know it: without its events, and without the fighters who are still hidden."""

from dataclasses import dataclass, fields, replace
from functools import cached_property, lru_cache
from typing import Any

from game.rules.arrivals import arrivals_due
from game.rules.level import Fighter, Level, LevelEvent, NewStance
from game.rules.state import State


@dataclass(frozen=True)
class _SprungLevel(Level):
    """A known level in which hidden fighters have arrived. They keep the ids that the whole level gave them."""

    ids: tuple[str, ...] = ()
    sprung: frozenset[str] = frozenset()

    @cached_property
    def roster(self) -> dict[str, Fighter]:
        return dict(zip(self.ids, self.fighters, strict=True))

    @cached_property
    def hidden(self) -> frozenset[str]:
        return self.sprung


def known_level(level: Level, state: State | None = None) -> Level:
    """What both sides may know in that state, or before the battle.

    Its only events are the arrivals still due by round, with no other effect. Its fighters have their present stances.
    """
    if not level.events:
        return level
    return _known(level, state.arrived, state.stances) if state else _known(level, (), ())


@lru_cache(maxsize=64)
def _known(level: Level, arrived: tuple[str, ...], stances: tuple[NewStance, ...]) -> Level:
    changed = {stance.group: stance.to for stance in stances}
    roster = {
        id_: replace(man, stance=changed.get(man.group, man.stance))
        for id_, man in level.roster.items()
        if not level.is_hidden(man) or man.group in arrived
    }
    parts: dict[str, Any] = {field.name: getattr(level, field.name) for field in fields(Level)} | {
        "fighters": tuple(roster.values()),
        "events": tuple(LevelEvent(round=due.round, arrive=due.group) for due in arrivals_due(level, arrived)),
    }
    sprung = level.hidden.intersection(roster)
    return _SprungLevel(**parts, ids=tuple(roster), sprung=sprung) if sprung else Level(**parts)
