"""Undo and redo. Levels are frozen and share what they have in common, so each step keeps a whole one."""

from collections import deque
from collections.abc import Hashable
from typing import NamedTuple

from game.rules.level import Level

MOST_STEPS = 2_000


class Revision(NamedTuple):
    what: str  # "Brush", "Move a fighter"
    level: Level  # the level on the far side of the step


class History:
    def __init__(self, level: Level) -> None:
        self.level = level
        self.done: deque[Revision] = deque(maxlen=MOST_STEPS)
        self.undone: list[Revision] = []
        self._run: Hashable = None

    def change(self, level: Level, what: str, run: Hashable = None) -> None:
        """Changes that follow one another with the same `run`, such as the letters of a word, are one step."""
        if level == self.level:
            return
        if run is None or run != self._run:
            self.done.append(Revision(what, self.level))
        elif level == self.done[-1].level:
            self.done.pop()
            run = None
        self.level, self._run = level, run
        self.undone.clear()

    def end_run(self) -> None:
        self._run = None

    def undo(self) -> str | None:
        """What was undone, if anything was left."""
        return self._cross(self.done, self.undone)

    def redo(self) -> str | None:
        return self._cross(self.undone, self.done)

    def _cross(self, source: deque[Revision] | list[Revision], to: deque[Revision] | list[Revision]) -> str | None:
        if not source:
            return None
        what, level = source.pop()
        to.append(Revision(what, self.level))
        self.level, self._run = level, None
        return what
