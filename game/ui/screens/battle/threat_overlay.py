"""The threat overlay of one turn. A worker finds its tiles when they are first asked for."""

from game.modes.battle.threats import Threat, threat_of
from game.rules.level import Side
from game.rules.view import View
from game.ui.board import marks
from game.workers import Job, Workers


class ThreatOverlay:
    def __init__(self, workers: Workers, view: View, side: Side) -> None:
        """`side` is the one that threatens."""
        self._workers, self._view, self._side = workers, view, side
        self._foes = tuple(man.id for man in view.band(side))
        self._jobs: dict[tuple[str, ...], Job[Threat]] = {}
        self.pending = False

    def marks(self, pointed: str | None) -> list[marks.Mark]:
        """All the foes' threat, or that of the one pointed at."""
        foes = (pointed,) if pointed and pointed in self._foes else self._foes
        if foes not in self._jobs or self._jobs[foes].dropped:
            self._jobs[foes] = self._workers.submit("threats", threat_of, self._view, foes, urgent=True)
        job = self._jobs[foes]
        self.pending = job.pending
        return [marks.Threatened(job.value.march, job.value.reach, self._side)] if job.value else []
