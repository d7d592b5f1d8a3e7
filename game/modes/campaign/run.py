"""A campaign being played, and its two files: the progress, and the save of the current battle.

Ending a battle is one write of the progress, which gives the reward and increments `attempt`. Only then is the save
removed. So a save tagged with the current `attempt` has not been counted, and one with an earlier `attempt` has.
"""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from game.errors import AtBayError
from game.files import progress as progress_file
from game.files import saves
from game.files.progress import DEFAULT_DIFFICULTY, Difficulty, Progress
from game.modes.battle.session import HUMAN, Session
from game.modes.campaign import deployment, results, road
from game.modes.campaign.definition import BAND, FOE, Campaign, Chapter
from game.modes.campaign.outfit import new_progress, outfitted
from game.rules.dice import SeededDice

OWNER = "campaign"


class CampaignRun:
    """A failed write never stops the campaign: `take_save_error` returns the message, and the next write retries."""

    def __init__(self, campaign: Campaign, stored: Progress | None = None) -> None:
        self.campaign = campaign
        self.progress = outfitted(campaign, stored) if stored else new_progress(campaign)
        self.battle: CampaignBattle | None = None
        """The current battle: begun and not yet ended."""
        self._stored = stored
        self._save_error: str | None = None
        self._failing = False

    @classmethod
    def open(cls, campaign: Campaign) -> Self:
        """Raises StorageError if the progress is damaged or newer, and leaves it as it is."""
        run = cls(campaign, progress_file.load(campaign.key))
        run._recover_battle()
        return run

    @property
    def chapter(self) -> Chapter | None:
        """The next chapter to fight; None once the campaign is won or lost."""
        return road.next_chapter(self.campaign, self.progress)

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
            if (stored := progress_file.load(self.campaign.key)) and stored != self._stored:
                self.progress, self._stored, self.battle = outfitted(self.campaign, stored), stored, None
                self._save_error = "The campaign has gone on in another window, and is now as it is there."
                return False
        self.progress = progress
        try:
            progress_file.write(progress_file.path(self.campaign.key), progress)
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
        self.commit(replace(self.progress, spoils=(), untold=None))
        if (chapter := self.chapter) is None:
            raise AtBayError("the campaign has no battle left to fight")
        level, players = deployment.battle_level(self.progress, chapter), {BAND: HUMAN, FOE: chapter.opponent}
        extra = self.save_tag | {"battle": chapter.id}
        if self.campaign.key:
            extra |= {"campaign": self.campaign.key, "source": str(self.campaign.source)}
        self.battle = CampaignBattle(level, players, seed, owner=OWNER, extra=extra)
        self.battle.run = self
        self.battle.save()
        return self.battle

    def give_up(self) -> None:
        """End the current battle as a defeat, with whatever falls there have been."""
        if self.battle:
            self._drop_battle(self._after(self.battle))

    def start_afresh(self, difficulty: Difficulty = DEFAULT_DIFFICULTY) -> None:
        self._drop_battle(new_progress(self.campaign, difficulty))

    def go_back(self, camp: Progress) -> None:
        self._drop_battle(road.go_back(self.progress, camp))

    def record_result(self, battle: Session) -> bool:
        """Count a finished battle, unless it has been counted. False if the progress could not be written."""
        if not self._is_current(battle.extra):
            self.flush()
            return not self._failing
        self.battle = None
        return self.commit(self._after(battle))

    def has_counted(self, battle: Session) -> bool:
        """Whether this is a battle of this campaign that has already ended or been given up."""
        attempt = battle.extra.get("attempt")
        return battle.extra.get("run") == self.progress.run and type(attempt) is int and attempt < self.progress.attempt

    def take_save_error(self) -> str | None:
        message, self._save_error = self._save_error, None
        return message

    def _is_current(self, extra: dict[str, Any]) -> bool:
        """A battle that the campaign's file no longer offers is not current, and goes on as a skirmish."""
        return self.save_tag.items() <= extra.items() and self._chapter_of(extra) is not None

    def _chapter_of(self, extra: dict[str, Any]) -> Chapter | None:
        return next((way for way in road.ways(self.campaign, self.progress) if way.id == extra.get("battle")), None)

    def _after(self, battle: Session) -> Progress:
        chapter = self._chapter_of(battle.extra)
        assert chapter
        report = results.report_of(self.progress, chapter, battle.level, battle.rounds)
        return results.after_battle(self.campaign, self.progress, chapter, report, SeededDice(battle.seed))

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
                    if self._chapter_of(battle.extra) is not self.chapter:
                        self.progress = replace(self.progress, way=battle.extra["battle"])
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
