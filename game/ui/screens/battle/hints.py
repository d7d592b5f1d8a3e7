"""The master's hints for one turn, worked out by a worker when they are first asked for."""

from game.ai.commanders import give_hints
from game.ai.hints import Hint
from game.modes.battle.plan import advice_seed
from game.rules.level import Side
from game.rules.view import View
from game.workers import Job, Workers


class Hints:
    def __init__(self, workers: Workers, view: View, side: Side, seed: int) -> None:
        self.workers, self._asked = workers, (view, side, advice_seed(seed))
        self._job: Job[dict[str, Hint]] | None = None
        self.shown = False

    def toggle(self) -> None:
        self.shown = not self.shown
        self._job = self._job or self.workers.submit("hints", give_hints, *self._asked, urgent=True)

    @property
    def given(self) -> dict[str, Hint]:
        """Empty while they are hidden, or not yet thought of."""
        return self._job.result() if self.shown and self._job and self._job.done else {}
