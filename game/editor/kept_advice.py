"""The editor's latest searches for advice, so that one goes on where it was left after a look at the map or an Undo."""

from game.lab.advice import Advice
from game.lab.batch import Batch
from game.rules.level import Side

_MOST_KEPT = 2


class KeptAdvice:
    def __init__(self) -> None:
        self._searches: dict[tuple[Batch, Side], Advice] = {}  # the most recently used last

    def of(self, batch: Batch, side: Side) -> Advice:
        search = self._searches.pop((batch, side), None) or Advice(batch, side)
        self._searches[batch, side] = search
        if len(self._searches) > _MOST_KEPT:
            self._searches.pop(next(iter(self._searches))).stop()
        return search

    def clear(self) -> None:
        while self._searches:
            self._searches.popitem()[1].stop()
