"""The work that follows each edit in the background: the level is checked, and fought over and over."""

from game.ai.commanders import Opponent
from game.editor.checks import CheckResult, findings
from game.editor.new_levels import wordless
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
_WORTH_COMPARING = 20


def lanes_for(workers: Workers, batches: tuple[Batch, ...], gently: bool = False) -> int | None:
    """One of the master's battles is a long slice, so he leaves a worker free for whatever is asked next."""
    spare = gently or any("master" in (batch.red, batch.blue) for batch in batches)
    return max(1, workers.size - 1) if spare else None


class LiveSimulation:
    def __init__(self, workers: Workers) -> None:
        self.workers = workers
        self.commanders: dict[Side, Opponent] = {"red": "veteran", "blue": "veteran"}
        self.paused = False
        self.trial: Runner | None = None
        self.before: Tally | None = None  # as it stood before the last change
        self.faults: list[Fault] = []  # those that keep it from being fought
        self.findings: list[CheckResult] = []
        self.trouble = ""
        self._level: Level | None = None
        self._draft: Draft | None = None
        self._checking: Job[list[CheckResult]] | None = None

    @property
    def tally(self) -> Tally:
        return self.trial.tallies[0] if self.trial else Tally()

    @property
    def busy(self) -> bool:
        return self._checking is not None or not (self.trial is None or self.trial.done or self.paused)

    def follow(self, level: Level, draft: Draft | None, gently: bool = False) -> None:
        """Call once a frame. `gently` leaves a core to the window, as for a stroke."""
        changed = level is not self._level
        if changed:
            self.faults = level_faults(level)
        if changed or (self.trial and (self.trial.batches[0].red, self.trial.batches[0].blue) != self._led_by):
            self._restart(level)
        if self.trial and not self.paused:
            try:
                self.trial.poll(self.workers, "editor live", lanes_for(self.workers, self.trial.batches, gently))
            except AtBayError as error:
                self.trial.drop()
                self.trial, self.trouble = None, str(error)
        if changed or draft is not self._draft:
            self._checking = self.workers.submit("editor checks", findings, level, draft)
        elif self._checking and self._checking.done:
            job, self._checking = self._checking, None
            self.findings = job.result()
        self._level, self._draft = level, draft

    def stop(self) -> None:
        """Drop everything: the level is closed."""
        for work in (self.trial, self._checking):
            if work:
                work.drop()
        self.trial = self.before = self._checking = self._level = None
        self.findings = []

    @property
    def _led_by(self) -> tuple[Opponent, Opponent]:
        return self.commanders["red"], self.commanders["blue"]

    def _restart(self, level: Level) -> None:
        batch = None if self.faults else Batch(wordless(level), *self._led_by)
        if self.trial:
            if self.trial.batches[0] == batch:
                return
            self.trial.drop()
            self.before = self.tally if self.tally.battles >= _WORTH_COMPARING else self.before
        self.trouble = ""
        self.trial = Runner([batch], MASTER_BATTLES if "master" in self._led_by else BATTLES) if batch else None
