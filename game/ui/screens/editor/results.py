"""A tally on screen: each side's wins with their interval, the defence curve, and a typical battle to watch."""

from pygame import Rect

from game.editor.tally_text import holding_text, interval_text, summary_text
from game.files.replays import Replay
from game.lab.batch import Batch
from game.lab.stats import Tally
from game.rules.level import OTHER, SIDES, Level, Side
from game.rules.winning import defending_side
from game.text.chances import percent
from game.ui.screens.battle.replay import ReplayScene
from game.ui.shell.app import App
from game.ui.widgets import Run, Series, Ui, centred, cut_bottom, cut_left, cut_right, cut_top, inset, theme
from game.workers import Job

_MOST_POINTS = 200


class ReplayOpener:
    """Re-runs one battle in a worker, and then opens its replay."""

    def __init__(self, app: App) -> None:
        self.app = app
        self.job: Job[Replay] | None = None

    def open(self, batch: Batch, seed: int) -> None:
        self.job = self.app.workers.submit("editor replay", batch.replay, seed, urgent=True)

    def cancel(self) -> None:
        if self.job:
            self.job.drop()
        self.job = None

    def update(self) -> None:
        if self.job and self.job.done:
            job, self.job = self.job, None
            self.app.push(ReplayScene(self.app, job.result()))


def draw_wins(ui: Ui, rect: Rect, level: Level, side: Side, tally: Tally, before: Tally | None = None) -> int | None:
    """One side's rate, on a bar with its interval. Returns the seed of a typical win, if it is clicked."""
    colour, seed = theme.SIDES[side], tally.typical(side)
    tip = summary_text(level, tally, side)
    if seed is not None:
        tip += f" Click to watch a typical win for {side}, and loss for {OTHER[side]}."
    clicked = ui.button(rect, "", id=f"{side} wins", tip=tip)
    inner = inset(rect, 9, 3)
    ui.icon(centred(cut_right(inner, 16, 8), 14, 14), "play", theme.LINE if seed is None else theme.TEXT)
    bar = centred(cut_bottom(inner, 12), inner.w, 6)
    ui.label(cut_left(inner, 68), f"{side.capitalize()} wins", 15, colour, bold=True, terms=False)
    ui.box(bar, theme.SUNKEN, radius=3)
    if tally.battles:
        ui.label(cut_left(inner, 50, 8), percent(tally.rate(side)), theme.LARGE, bold=True, align="right")
        was = [Run(f"  was {percent(before.rate(side))}", theme.FAINT)] if before else []
        ui.label(inner, [Run(interval_text(tally, side)), *was], 13, theme.MUTED, terms=False)
        low, high = (bar.x + bar.w * end for end in tally.interval(side))
        ui.box(Rect(bar.topleft, (bar.w * tally.rate(side), bar.h)), colour, radius=3)
        ui.line((low, bar.centery), (high, bar.centery), theme.WHITE, 1.5)
        for x in (low, high):
            ui.line((x, bar.y - 1), (x, bar.bottom + 1), theme.WHITE, 1.5)
    return seed if clicked else None


def draw_curve(ui: Ui, rect: Rect, level: Level, tally: Tally) -> None:
    """The chance that the defence still stands, round by round. With no defence, each side's."""
    defender = defending_side(level)
    title = f"{defender} {holding_text(level, tally) or 'holds'}" if defender else "Still unbeaten"
    tip = (
        "The chance that the side is still unbeaten as each round ends. The heading gives the last round that it "
        "lasts in half the battles. Read off the curve what a lower round limit would give."
    )
    ui.heading(cut_top(rect, 22), title, tip=tip)
    series, last = [], max(min(10, level.last_round), tally.rounds_by(1))
    for side in (defender,) if defender else SIDES:
        points = [(0, 1.0), *enumerate(tally.standing(side), 1)] if tally.battles else []
        points = points[:: len(points) // _MOST_POINTS + 1]
        if points and points[-1][0] < last:
            points.append((last, tally.standing(side)[-1]))
        name = "" if defender else side.capitalize()
        series.append(Series(points, theme.SIDES[side], name, dashed=not defender and side == "blue"))
    ui.chart(rect, series, (0, last), x_name="round")
