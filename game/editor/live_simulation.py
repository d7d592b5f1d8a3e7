"""Background work after each edit: checking the level, and simulating many battles on it."""

from game.ai.commanders import OPPONENTS, CommanderName, Opponent
from game.editor.checks import CheckResult, findings
from game.editor.new_levels import without_text
from game.errors import AtBayError
from game.files.levels import Draft
from game.lab.batch import Batch
from game.lab.runner import Runner
from game.lab.stats import Tally
from game.rules.faults import Fault, level_faults
from game.rules.level import Level, Side
from game.workers import Job, Workers

BATTLES = 1_000  # an interval of 3 points either way, at its widest
MASTER_BATTLES = 100
_LEAST_BATTLES_TO_COMPARE = 20


def worker_limit(workers: Workers, batches: tuple[Batch, ...], spare_worker: bool = False) -> int | None:
    """How many workers to use; None for all. The master's battles are long, so one is kept free for other jobs."""
    spare = spare_worker or any("master" in (batch.red, batch.blue) for batch in batches)
    return max(1, workers.size - 1) if spare else None


class LiveSimulation:
    def __init__(self, workers: Workers) -> None:
        self.workers = workers
        self.commanders: dict[Side, CommanderName] = {"red": "veteran", "blue": "veteran"}
        self.paused = False
        self.runner: Runner | None = None
        self.before: Tally | None = None  # the tally before the last change
        self.faults: list[Fault] = []  # those that prevent a battle
        self.findings: list[CheckResult] = []
        self.error = ""
        self._level: Level | None = None
        self._draft: Draft | None = None
        self._checking: Job[list[CheckResult]] | None = None

    @property
    def tally(self) -> Tally:
        return self.runner.tallies[0] if self.runner else Tally()

    @property
    def busy(self) -> bool:
        return self._checking is not None or not (self.runner is None or self.runner.done or self.paused)

    def update(self, level: Level, draft: Draft | None, spare_worker: bool = False) -> None:
        """Call once a frame. `spare_worker` keeps a core free for the window, as during a stroke."""
        changed = level is not self._level
        if changed:
            self.faults = level_faults(level)
        running = self.runner.batches[0] if self.runner else None
        if changed or (running and (running.red, running.blue) != self._commander_pair):
            self._restart(level)
        if self.runner and not self.paused:
            try:
                limit = worker_limit(self.workers, self.runner.batches, spare_worker)
                self.runner.poll(self.workers, "editor live", limit)
            except AtBayError as error:
                self.runner.drop()
                self.runner, self.error = None, str(error)
        if changed or draft is not self._draft:
            self._checking = self.workers.submit("editor checks", findings, level, draft)
        elif self._checking and self._checking.done:
            job, self._checking = self._checking, None
            self.findings = job.result()
        self._level, self._draft = level, draft

    def stop(self) -> None:
        """Cancel all work and forget its results, when the level is closed."""
        for work in (self.runner, self._checking):
            if work:
                work.drop()
        self.runner = self.before = self._checking = self._level = None
        self.findings = []

    def opponent(self, side: Side) -> Opponent:
        """Who leads that side in a play-test: its commander, or the veteran in place of a stand-in for a player."""
        return next((who for who in OPPONENTS if who == self.commanders[side]), "veteran")

    @property
    def _commander_pair(self) -> tuple[CommanderName, CommanderName]:
        return self.commanders["red"], self.commanders["blue"]

    def _restart(self, level: Level) -> None:
        batch = None if self.faults else Batch(without_text(level), *self._commander_pair)
        if self.runner:
            if self.runner.batches[0] == batch:
                return
            self.runner.drop()
            self.before = self.tally if self.tally.battles >= _LEAST_BATTLES_TO_COMPARE else self.before
        self.error = ""
        battles = MASTER_BATTLES if "master" in self._commander_pair else BATTLES
        self.runner = Runner([batch], battles) if batch else None
