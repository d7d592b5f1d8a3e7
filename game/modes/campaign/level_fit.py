"""Checks that a level can be fought by whoever is left of a campaign's band and its enemies."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from game.files.levels.tables import quote
from game.modes.campaign.definition import BAND, FOE
from game.modes.campaign.read_values import why_not_owned
from game.rules.faults import Fault, Place
from game.rules.items import ITEMS, RULES
from game.rules.level import Fighter, Level


@dataclass(frozen=True)
class LevelFit:
    friends: Sequence[str]  # the names of the band and the hands
    enemies: Collection[str]
    met: Collection[str]  # the enemies who stand in a battle that may come before this one

    def faults(self, level: Level) -> Iterator[Fault]:
        yield from self._fighter_faults(level)
        yield from self._objective_faults(level)
        yield from self._event_faults(level)

    def _is_place(self, man: Fighter) -> bool:
        return man.side == BAND and man.name in self.friends

    def _why_absent(self, man: Fighter) -> str | None:
        """None if he is sure to be in the battle."""
        if self._is_place(man):
            return f"{quote(man.name)} is of the band, and may be dead or left in camp"
        if man.side == FOE and man.name in self.met:
            return f"{quote(man.name)} may have died in an earlier battle"
        return None

    def _why_all_absent(self, men: list[Fighter]) -> str | None:
        causes = list(map(self._why_absent, men))
        return causes[0] if causes and all(causes) else None

    def _fighter_faults(self, level: Level) -> Iterator[Fault]:
        if self.friends and not any(map(self._is_place, level.fighters)):
            example = f'name = "{self.friends[0]}"'
            yield Fault(("fighters",), f"the band has no place here: give a red fighter one of its names, as {example}")
        foes = [man for man in level.fighters if man.side == FOE and not level.is_hidden(man)]
        if cause := self._why_all_absent(foes):
            yield Fault(("fighters",), f"blue may have nobody to start with, as {cause}: add another fighter")
        seen = set()
        for index, man in enumerate(level.fighters):
            place = ("fighters", index)
            if man.side == FOE and man.name in self.friends:
                yield Fault((*place, "name"), f"{quote(man.name)} is of the band, which is red")
            elif man.side == BAND and man.name in self.enemies:
                yield Fault((*place, "name"), f"{quote(man.name)} is one of the campaign's enemies, who are blue")
            elif man.name in seen and (man.name in self.friends or man.name in self.enemies):
                yield Fault((*place, "name"), f"{quote(man.name)} is in the level twice")
            seen.add(man.name)
            if self._is_place(man):
                yield from _place_faults(level, man, place)

    def _objective_faults(self, level: Level) -> Iterator[Fault]:
        for index, goal in enumerate(level.objectives):
            target = None if goal.bonus and goal.side == BAND else level.target_of(goal)
            if target and (cause := self._why_absent(level.roster[target])):
                remedy = "make it a bonus" if goal.side == BAND else "name a red fighter who is not of the band"
                yield Fault(("objectives", index, "target"), f"{cause}: {remedy}")

    def _event_faults(self, level: Level) -> Iterator[Fault]:
        for index, event in enumerate(level.events):
            if cause := self._why_all_absent([man for man in level.fighters if man.name == event.falls]):
                yield Fault(("events", index, "falls"), f"{cause}: give the event another condition")
            for key, group in (("arrive", event.arrive), ("stance", event.stance.group if event.stance else "")):
                if group and (cause := self._why_all_absent([man for man in level.fighters if man.group == group])):
                    cause = f"the group {quote(group)} may be empty, as {cause}: add another fighter to it"
                    yield Fault(("events", index, key), cause)


def _place_faults(level: Level, man: Fighter, place: Place) -> Iterator[Fault]:
    if man.group in level.late_groups:
        yield Fault((*place, "group"), f"{quote(man.name)} is of the band, which starts on the board and cannot arrive")
    for key, weapon in (("weapon", man.kit.weapon), ("sidearm", man.kit.sidearm), ("off_hand", man.kit.off_hand)):
        if weapon in level.rules.by_id and weapon not in ITEMS:
            own = f"'{weapon}' is this level's own weapon, and the band can own only the standard ones"
            yield Fault((*place, key), why_not_owned(weapon) if weapon in RULES.by_id else own)
