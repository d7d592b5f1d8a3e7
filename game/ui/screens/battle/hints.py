"""The master's hints for one turn, worked out by a worker when they are first asked for."""

from game.ai.commanders import give_hints
from game.ai.hints import Hint
from game.modes.battle.plan import advice_seed
from game.rules.level import Side
from game.rules.view import View
from game.workers import Job, Workers


class Hints:
    def __init__(self, workers: Workers, view: View, side: Side, seed: int) -> None:
        self._workers, self._args = workers, (view, side, advice_seed(seed))
        self._job: Job[dict[str, Hint]] | None = None
        self.shown = False

    def toggle(self) -> None:
        self.shown = not self.shown
        if self._job is None or (self.shown and self._job.error):
            self._job = self._workers.submit("hints", give_hints, *self._args, urgent=True)

    @property
    def given(self) -> dict[str, Hint]:
        """By fighter. Empty while the hints are hidden, or not ready."""
        return (self._job.value or {}) if self.shown and self._job else {}

    @property
    def status(self) -> str:
        """What to show in place of a hint that has not come."""
        return f"No hint. {self._job.error}" if self._job and self._job.error else "The master is thinking…"
