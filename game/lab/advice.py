"""The single changes that help one side most."""

from collections.abc import Collection
from typing import NamedTuple

from game.lab.batch import Batch
from game.lab.changes import USUAL_KINDS, Change, Kind, single_changes
from game.lab.paired import Difference, difference
from game.lab.race import Entrant, Race, cost, promise, varied
from game.lab.search import Search, Steps, Trial, fight
from game.lab.stats import Tally
from game.lab.triviality import Triviality
from game.rules.level import Side
from game.rules.terrain import Tile

BATTLES, CANDIDATES, SHOWN = 200, 160, 5


class Suggestion(NamedTuple):
    change: Change
    tally: Tally
    difference: Difference
    confirmed: bool  # measured on seeds that had no part in choosing it


class Advice(Search):
    """Scouts the level to see where the fighting is, races changes there, and measures the best on fresh seeds."""

    def __init__(
        self,
        batch: Batch,
        side: Side,
        kinds: Collection[Kind] = USUAL_KINDS,
        sides: Collection[Side] = (),
        battles: int = BATTLES,
        candidates: int = CANDIDATES,
    ) -> None:
        """`sides` are those whose fighters may be changed; by default, only the side that is to be helped."""
        self.side, self.kinds, self.sides = side, kinds, sides or (side,)
        self.battles, self.candidates = battles, candidates
        self._scouting, self._confirming = battles // 5 + 1, battles * 3 // 2
        self.race: Race | None = None
        self._scout, self._control = Trial(batch), Trial(batch)
        self._finalists: list[Entrant] = []
        super().__init__(self._cost(candidates))

    @property
    def base(self) -> Trial:
        """The unchanged level: on the seeds of confirmed suggestions, and until then in all its battles."""
        if self._is_confirmed:
            return self._control
        scout, raced = self._scout, self.race.base if self.race else Trial(self._scout.batch)
        return Trial(scout.batch, scout.tally + raced.tally, scout.wins | raced.wins)

    @property
    def suggestions(self) -> list[Suggestion]:
        """Those that help, best first. Until the search ends they are the race's leaders, whose figures flatter."""
        confirmed, base = self._is_confirmed, self.base
        found = [
            Suggestion(each.change, each.tally, difference(base.wins, each.wins, self.side), confirmed)
            for each in (self._finalists if confirmed else self._leaders())
        ]
        return sorted((each for each in found if each.difference.value > 0), key=lambda each: -each.difference.value)

    def heat(self) -> dict[Tile, float]:
        """For each tile, the gain from the best change tried there. Rough, since most were dropped early."""
        gains: dict[Tile, float] = {}
        if race := self.race:
            # All the level's own battles are used, or bad luck in the first few would make every change look good.
            usual = (self._scout.tally + race.base.tally + self._control.tally).rate(self.side)
            for each in race.ranked(race.entrants):
                weight = each.tally.battles / (each.tally.battles + self._scouting)  # few battles count for less
                gain = weight * (each.tally.rate(self.side) - usual)
                if at := each.change.at:
                    gains[at] = max(gain, gains.get(at, gain))
        return gains

    @property
    def _is_confirmed(self) -> bool:
        return bool(self._finalists) and all(
            2 * each.tally.battles >= self._confirming for each in (self._control, *self._finalists)
        )

    def _cost(self, entrants: int) -> int:
        return self._scouting + cost(entrants, self.battles) + (min(entrants, SHOWN) + 1) * self._confirming

    def _leaders(self) -> list[Entrant]:
        """Those who lasted longest, with only the best for any one place, or any one man's weapon, post or stance."""
        ranked = self.race.ranked(self.race.entrants) if self.race else []
        return varied(sorted(ranked, key=lambda each: -each.tally.battles), 1, SHOWN)

    def _search(self) -> Steps[None]:
        scout = self._scout
        yield from fight([scout], self._fresh(self._scouting))
        level = scout.batch.level
        race = self.race = Race(
            scout.batch, Triviality(level, scout.tally), lambda trial, base: promise(trial, base, self.side)
        )
        yield from race.enter(single_changes(level, scout.tally, self.kinds, self.sides), self.candidates)
        self.expected = self._cost(len(race.entrants))
        yield from race.run(self._fresh(self.battles))
        self._finalists = [Entrant(each.batch, change=each.change) for each in self._leaders()]
        if self._finalists:
            yield from fight([self._control, *self._finalists], self._fresh(self._confirming))
