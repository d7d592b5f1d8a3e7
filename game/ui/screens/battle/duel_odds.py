"""How a pair would fare if left to fight it out alone. The workers solve it, and the window never waits."""

from dataclasses import replace

from pygame import Rect

from game.odds.position import Odds
from game.odds.summary import DuelSummary, odds_by_ground, odds_from
from game.rules.ground import GROUNDS, Ground
from game.rules.view import View
from game.text.chances import mix_text, percent
from game.ui.widgets import Run, Ui, columns, cut_top, inset, theme
from game.workers import Job, Workers

Pair = tuple[str, str]
Solution = DuelSummary | dict[Ground, Odds]

_DWELL = 0.2  # seconds that a pair must be on show before it is solved
_ABOUT = "The chance that the fighter on the left wins, if these two fought it out alone, each as well as can be."


def _solve(view: View, fighter: str, foe: str) -> Solution:
    """From where they stand if they are engaged, and otherwise on each ground."""
    if foe in view.engagements[fighter] or not view.level.rules.options.ranges:
        return odds_from(view, fighter, foe)
    kit, foe_kit = (replace(man.kit, health=man.health) for man in (view.fighters[fighter], view.fighters[foe]))
    return odds_by_ground(view.level.rules, kit, foe_kit)


class DuelOdds:
    """One job at a time, so that moving the mouse over many pairs never leaves the AI without a worker."""

    def __init__(self, workers: Workers, view: View) -> None:
        self.workers, self.view = workers, view
        self._jobs: dict[Pair, Job[Solution]] = {}
        self._hovered: tuple[Pair, float] | None = None

    def draw(self, ui: Ui, room: Rect, pair: Pair) -> None:
        """Cut what it needs off the top of `room`."""
        job = self._jobs.get(pair)
        answer = job.value if job else None
        unknown = "too long to solve" if job and job.error else "…"
        if pair[1] in self.view.engagements[pair[0]] or not self.view.level.rules.options.ranges:
            tip, shown = _ABOUT, unknown
            if isinstance(answer, DuelSummary):
                tip += f"\nThe best mix of orders now: {mix_text(answer.mix)}." if answer.mix else ""
                shown = percent(answer.odds.chance)
            text = [
                Run("Chance in a duel to the end: ", theme.MUTED),
                Run(shown, theme.SIDES[self.view.fighters[pair[0]].side], True),
            ]
            ui.label(cut_top(room, 22, 6), text, 14, align="centre", tip=tip)
            return
        ui.heading(cut_top(room, 20, 3), "Chance in a duel, by ground", tip=_ABOUT)
        for ground, cell in zip(GROUNDS, columns(cut_top(room, 50), 3, 4), strict=True):
            share = answer[ground].chance if isinstance(answer, dict) else 0.5
            ui.box(cell, theme.mix(theme.SUNKEN, theme.GOOD if share > 0.5 else theme.BAD, abs(share - 0.5) * 0.8))
            inside = inset(cell, 4, 4)
            ui.label(cut_top(inside, 17), ground.capitalize(), 13, bold=True, align="centre")
            ui.label(
                inside,
                percent(share) if answer else unknown,
                19 if answer else 13,
                bold=True,
                align="centre",
                tip=_ABOUT,
            )

    def ask(self, pair: Pair, now: float) -> bool:
        """Call in each frame with the pair on show. Returns whether its job is done."""
        if self._hovered is None or self._hovered[0] != pair:
            self._hovered = pair, now
        wanted = (pair not in self._jobs or self._jobs[pair].dropped) and now - self._hovered[1] >= _DWELL
        if wanted and not any(job.pending for job in self._jobs.values()):
            self._jobs[pair] = self.workers.submit("duel odds", _solve, self.view, *pair)
        return pair in self._jobs and self._jobs[pair].done
