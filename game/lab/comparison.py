"""Several levels fought on the same seeds, each compared with the first."""

from collections.abc import Sequence
from dataclasses import replace

from game.lab.batch import Batch
from game.lab.paired import Difference, difference
from game.lab.search import Search, Steps, Trial, fight
from game.rules.terrain import Tile


class Comparison(Search):
    def __init__(self, batches: Sequence[Batch], battles: int) -> None:
        super().__init__(len(batches) * battles)
        self.trials = [Trial(replace(batch, detailed=True)) for batch in batches]
        self.battles = battles

    def difference(self, trial: Trial) -> Difference:
        """In red's rate, against the first level."""
        first = self.trials[0]
        if trial is first:
            return Difference(0.0, 0.0, 0.0, first.tally.battles)
        return difference(first.wins, trial.wins, "red")

    def differing_tiles(self, trial: Trial) -> list[Tile]:
        """Those whose terrain, door or fighter is not the first level's, if the maps are of one size."""
        first, other = self.trials[0].batch.level, trial.batch.level
        if (first.board.width, first.board.height) != (other.board.width, other.board.height):
            return []
        tiles = {(x, y) for y, row in enumerate(other.map) for x, char in enumerate(row) if char != first.map[y][x]}
        tiles |= {door.at for door in set(other.doors) ^ set(first.doors)}
        return sorted(tiles | {man.at for man in set(other.fighters) ^ set(first.fighters)})

    def _search(self) -> Steps[None]:
        yield from fight(self.trials, self._fresh(self.battles))
