"""Undo and redo. Levels are immutable and share structure, so each step stores a whole level."""

from collections import deque
from collections.abc import Hashable
from typing import NamedTuple

from game.rules.level import Level

MOST_STEPS = 2_000


class Revision(NamedTuple):
    description: str  # "Brush", "Move a fighter"
    level: Level  # the level that undoing or redoing this step restores


class History:
    def __init__(self, level: Level) -> None:
        self.level = level
        self.done: deque[Revision] = deque(maxlen=MOST_STEPS)
        self.undone: list[Revision] = []
        self._group: Hashable = None

    def change(self, level: Level, description: str, group: Hashable = None) -> None:
        """Record a change. Consecutive changes with the same `group`, such as typed letters, make one step."""
        if level == self.level:
            return
        if group is None or group != self._group:
            self.done.append(Revision(description, self.level))
        elif level == self.done[-1].level:
            self.done.pop()
            group = None
        self.level, self._group = level, group
        self.undone.clear()

    def end_group(self) -> None:
        self._group = None

    def undo(self) -> str | None:
        """Returns the description of the undone step, or None if there was none."""
        return self._restore(self.done, self.undone)

    def redo(self) -> str | None:
        return self._restore(self.undone, self.done)

    def _restore(self, source: deque[Revision] | list[Revision], to: deque[Revision] | list[Revision]) -> str | None:
        if not source:
            return None
        description, level = source.pop()
        to.append(Revision(description, self.level))
        self.level, self._group = level, None
        return description
