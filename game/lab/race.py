"""Racing changes on common seeds: after each heat the worse ones are dropped, and the rest fight more battles."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from math import ceil

from game.lab.batch import Batch
from game.lab.changes import Change
from game.lab.search import Steps, Trial, fight
from game.lab.triviality import Triviality
from game.rules.level import OTHER, Side

_HEATS = ((1, 0.06), (0.36, 0.16), (0.13, 0.4), (0.05, 1))  # the share of the field, and of the battles by its end
_LEAST_FIELD = 4
_MOST_REHEARSED = 24  # a larger field borrows the unchanged level's opening: rehearsals would cost more than the heat
_LEAD_WEIGHT = 6  # in battles
_MOST_ALIKE = 2  # of changes that resemble one another, the rest go on only if there is room


@dataclass(eq=False)
class Entrant(Trial):
    change: Change = field(kw_only=True)


def heats(entrants: int, battles: int) -> list[tuple[int, int]]:
    """For each heat, how many take part and how many battles each has fought by its end."""
    sizes = {ceil(battles * part): max(min(entrants, _LEAST_FIELD), ceil(entrants * share)) for share, part in _HEATS}
    return [(size, so_far) for so_far, size in sizes.items()]


def cost(entrants: int, battles: int) -> int:
    """The battles of a whole race, with those of the unchanged level."""
    plan = heats(entrants, battles)
    starts = [0, *(so_far for _, so_far in plan)]
    return battles + sum(size * (so_far - start) for (size, so_far), start in zip(plan, starts, strict=False))


def lead(trial: Trial, side: Side) -> float:
    """The share of its band that the side has left at the end, less the foe's."""

    def left(own: Side) -> float:
        return trial.tally.survivors(own) / sum(man.side == own for man in trial.batch.level.fighters)

    return left(side) - left(OTHER[side])


def promise(trial: Trial, base: Trial, side: Side) -> float:
    """The side's win rate. While battles are few, or all end alike, survivors tell more, so they count a little."""
    return trial.tally.rate(side) + (lead(trial, side) - lead(base, side)) * _LEAD_WEIGHT / max(1, trial.tally.battles)


def varied(ranked: Sequence[Entrant], most_alike: int, count: int) -> list[Entrant]:
    """The first `count`, passing over each one that `most_alike` better ones resemble."""
    kept: list[Entrant] = []
    for each in ranked:
        if len(kept) < count and sum(better.change.resembles(each.change) for better in kept) < most_alike:
            kept.append(each)
    return kept


class Race:
    """`score` says how good a trial looks beside the unchanged level's; higher is better."""

    def __init__(self, batch: Batch, triviality: Triviality, score: Callable[[Trial, Trial], float]) -> None:
        self.base = Trial(batch)
        self.entrants: list[Entrant] = []
        self.trivial = 0  # changes that were refused
        self.all_entered = True
        self._triviality, self._score = triviality, score

    def enter(self, changes: Iterable[Change], most: int) -> Steps[None]:
        for change in changes:
            if len(self.entrants) == most:
                self.all_entered = False
                return
            if self._triviality.on_paper(change.level):
                self.trivial += 1
            else:
                self.entrants.append(Entrant(replace(self.base.batch, level=change.level), change=change))
            yield None

    def run(self, numbers: range) -> Steps[list[Entrant]]:
        """Returns those who lasted, best first. They have fought all those battles."""
        running, start = self.entrants, 0
        for size, so_far in heats(len(running), len(numbers)):
            if size < len(running):
                running = list(dict.fromkeys([*varied(running, _MOST_ALIKE, size), *running]))[:size]
            model = self.base.batch.level if size > _MOST_REHEARSED else None
            yield from fight([self.base, *running], numbers[start:so_far], opens_like=model)
            ranked = self.ranked(running)
            self.trivial += len(running) - len(ranked)
            running, start = ranked, so_far
        return running

    def ranked(self, entrants: Sequence[Entrant]) -> list[Entrant]:
        """Best first, without those that have not fought or that have proved trivial."""
        sound = (each for each in entrants if each.tally.battles and not self._triviality.in_battle(each.tally))
        return sorted(sound, key=lambda each: -self._score(each, self.base))
