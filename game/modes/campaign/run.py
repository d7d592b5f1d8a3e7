"""A campaign being played, and its two files: the progress, and the save of the current battle.

Ending a battle is one write of the progress, which gives the reward and increments `attempt`. Only then is the save
removed. So a save tagged with the current `attempt` has not been counted, and one with an earlier `attempt` has.
"""

import secrets
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from game.errors import AtBayError
from game.files import progress as progress_file
from game.files import saves
from game.files.progress import MOST_POINTS, Progress
from game.modes.battle.session import HUMAN, Session
from game.modes.campaign import deployment, training
from game.modes.campaign.definition import BAND, FOE, Chapter, load_campaign

OWNER = "campaign"


def new_progress() -> Progress:
    return Progress(secrets.token_hex(8), load_campaign().band)


def next_chapter(progress: Progress) -> Chapter | None:
    won = {victory.battle for victory in progress.victories}
    return next((chapter for chapter in load_campaign().chapters if chapter.id not in won), None)


class CampaignRun:
    """A failed write never stops the campaign: `take_save_error` returns the message, and the next write retries."""

    def __init__(self, stored: Progress | None = None) -> None:
        self.progress = _with_whole_band(stored or new_progress())
        self.battle: CampaignBattle | None = None
        """The current battle: begun and not yet ended."""
        self._stored = stored
        self._save_error: str | None = None
        self._failing = False

    @classmethod
    def open(cls) -> Self:
        """Raises StorageError if the progress is damaged or newer, and leaves it as it is."""
        run = cls(progress_file.load())
        run._recover_battle()
        return run

    @property
    def chapter(self) -> Chapter | None:
        """The next chapter to fight; None once every battle is won."""
        return next_chapter(self.progress)

    @property
    def begun(self) -> bool:
        return self._stored is not None or self._failing

    @property
    def save_tag(self) -> dict[str, Any]:
        """Campaign data stored in the current battle's save."""
        return {"run": self.progress.run, "attempt": self.progress.attempt}

    def commit(self, progress: Progress) -> bool:
        """Adopt this progress and write it. False if writing failed, or another window has changed the file."""
        with suppress(AtBayError):
            if (stored := progress_file.load()) and stored != self._stored:
                self.progress = self._stored = stored
                self.battle = None
                self._save_error = "The campaign has gone on in another window, and is now as it is there."
                return False
        self.progress = progress
        try:
            progress_file.write(progress_file.path(), progress)
        except AtBayError as error:
            if not self._failing:
                self._save_error = f"The campaign goes on, but could not be saved. {error}"
            self._failing = True
            return False
        self._stored, self._failing = progress, False
        return True

    def flush(self) -> None:
        """Retry a failed write."""
        if self._failing:
            self.commit(self.progress)

    def begin_battle(self, seed: int | None = None) -> "CampaignBattle":
        """The next battle, with the band as it is armed and placed, and with new dice."""
        self.commit(self.progress)
        if (chapter := self.chapter) is None:
            raise AtBayError("the campaign has no battle left to fight")
        level, players = deployment.battle_level(self.progress, chapter), {BAND: HUMAN, FOE: chapter.opponent}
        self.battle = CampaignBattle(level, players, seed, owner=OWNER, extra=self.save_tag | {"battle": chapter.id})
        self.battle.run = self
        self.battle.save()
        return self.battle

    def give_up(self) -> None:
        """End the current battle as a defeat."""
        self._drop_battle(_after_defeat(self.progress))

    def start_afresh(self) -> None:
        self._drop_battle(new_progress())

    def record_result(self, battle: Session) -> bool:
        """Count a finished battle, unless it has been counted. False if the progress could not be written."""
        if not self._is_current(battle.extra):
            self.flush()
            return not self._failing
        assert battle.result
        progress, self.battle = self.progress, None
        if battle.result.winner != BAND:
            return self.commit(_after_defeat(progress))
        victory = training.victory_of(progress, str(battle.extra.get("battle")), battle.level, battle.rounds)
        return self.commit(replace(training.rewarded(progress, victory), attempt=progress.attempt + 1))

    def has_counted(self, battle: Session) -> bool:
        """Whether this is a battle of this campaign that has already ended or been given up."""
        attempt = battle.extra.get("attempt")
        return battle.extra.get("run") == self.progress.run and type(attempt) is int and attempt < self.progress.attempt

    def take_save_error(self) -> str | None:
        message, self._save_error = self._save_error, None
        return message

    def _is_current(self, extra: dict[str, Any]) -> bool:
        return self.save_tag.items() <= extra.items()

    def _drop_battle(self, progress: Progress) -> None:
        battle, self.battle = self.battle, None
        if self.commit(progress) and battle:
            battle.slot.remove()

    def _recover_battle(self) -> None:
        """Load the current battle's save, and complete whatever a crash or a failed write left half done."""
        for entry in saves.listing():
            if not entry.summary or entry.summary.owner != OWNER:
                continue
            with suppress(AtBayError):
                battle = CampaignBattle.resume(entry.path)
                if self._is_current(battle.extra) and not self.battle:
                    self.battle, battle.run = battle, self
                    if battle.result:
                        battle.save()
                elif self.has_counted(battle):
                    battle.slot.remove()


class CampaignBattle(Session):
    """A session whose result is written to the progress before its save is removed."""

    run: CampaignRun

    def save(self) -> Path | None:
        if not self.result or self.replay_path or self.run.record_result(self):
            return super().save()
        # The progress could not be written, so keep the finished battle as a save for `CampaignRun.open` to count.
        with suppress(AtBayError):
            return self.slot.write(self.as_save())
        return None


def _with_whole_band(progress: Progress) -> Progress:
    """Add any member of the shipped band whom the stored progress lacks."""
    names = {member.name for member in progress.band}
    return replace(
        progress, band=(*progress.band, *(member for member in load_campaign().band if member.name not in names))
    )


def _after_defeat(progress: Progress) -> Progress:
    return replace(progress, attempt=progress.attempt + 1, setbacks=min(progress.setbacks + 1, MOST_POINTS))
