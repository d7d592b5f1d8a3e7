"""The threat overlay of one turn."""

from time import thread_time

from game.modes.battle.threats import Threat, threat_of
from game.rules.level import Side
from game.rules.view import View
from game.ui.board import marks

_SECONDS = 0.02  # of processor time in a frame


class ThreatOverlay:
    """A small band's threats are found at once, and a large one's over a few frames."""

    def __init__(self, view: View, side: Side) -> None:
        """`side` is the one that threatens."""
        self._view, self._side = view, side
        self._due = [man.id for man in view.band(side)]
        self._found: dict[str, Threat] = {}
        self._together = Threat(frozenset(), frozenset())

    @property
    def pending(self) -> bool:
        return bool(self._due)

    def find_more(self) -> None:
        began = thread_time()
        while self._due and thread_time() - began < _SECONDS:
            foe = self._due.pop()
            threat = self._found[foe] = threat_of(self._view, foe)
            march = self._together.march | threat.march
            self._together = Threat(march, (self._together.reach | threat.reach) - march)

    def marks(self, pointed: str | None) -> list[marks.Mark]:
        """All the foes' threat, or that of the one pointed at. Nothing until all are known."""
        threat = self._found.get(pointed or "", self._together)
        return [] if self._due else [marks.Threatened(threat.march, threat.reach, self._side)]
