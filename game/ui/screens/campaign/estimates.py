"""The figures that workers compute for the campaign's screens. Each is None until it is known."""

from game.modes.campaign import scouting
from game.modes.campaign.definition import Chapter
from game.rules.kit import Kit
from game.rules.level import Level
from game.ui.shell.jobs import Answers


class Estimates(Answers):
    def shares(self, chapter: Chapter) -> scouting.Shares | None:
        """Each ground's share of the fighting."""
        return self.get(scouting.fighting_ground, chapter.level, urgent=True)

    def duel(self, chapter: Chapter, kit: Kit, foe: Kit, urgent: bool = False) -> float | None:
        """The chance to win a duel on that battle's ground."""
        shares = self.shares(chapter)
        return self.get(scouting.duel_chance, chapter.level.rules, kit, foe, shares, urgent=urgent) if shares else None

    def trials(self, chapter: Chapter, level: Level) -> list[bool]:
        """Whether each trial battle so far was won. They are fought one at a time, so that duels need not wait."""
        results: list[bool] = []
        for seed in range(scouting.PROSPECT_TRIALS):
            if (won := self.get(scouting.wins_trial, level, chapter.opponent, seed)) is None:
                break
            results.append(won)
        return results
