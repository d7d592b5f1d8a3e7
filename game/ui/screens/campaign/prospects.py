"""The band's prospects in a battle, from trial battles, with the offer of a way back when they are bad."""

from collections.abc import Sequence

from pygame import Rect

from game.files.progress import Progress
from game.modes.campaign.scouting import HOPELESS, PROSPECT_TRIALS
from game.ui.screens.campaign import keys
from game.ui.screens.campaign.ways_back import DEFEATS_BEFORE_OFFER
from game.ui.widgets import Run, Ui, centred, columns, cut_right, cut_top, inset, theme

_VERDICTS = (
    (HOPELESS, "Hopeless", theme.BAD),
    (0.35, "Poor prospects", theme.WARN),
    (0.6, "Fair, if well led", theme.GOLD),
    (1.0, "Good, if well led", theme.GOOD),
)  # each for shares up to its own
_TIP = (
    "Trial battles with the band as it is now armed and placed, led by a stand-in who reads the foe’s intents and "
    "answers them. Fighting on the default orders does much worse."
)


def draw_prospects(ui: Ui, rect: Rect, progress: Progress, trials: Sequence[bool]) -> bool:
    """True if the player asks for the ways back."""
    won, done = sum(trials), len(trials) == PROSPECT_TRIALS
    text, colour = [Run("Weighing the prospects…", theme.MUTED)], theme.LINE
    if done:
        verdict, colour = next((word, ink) for most, word, ink in _VERDICTS if won / len(trials) <= most)
        text = [Run(verdict, colour, True), Run(f": {won} of {len(trials)} trials won")]
    offer = (done and won / len(trials) <= HOPELESS) or progress.setbacks >= DEFEATS_BEFORE_OFFER
    ui.box(rect, theme.mix(theme.INK, colour, 0.14), theme.mix(theme.INK, colour, 0.55))
    room, asked = inset(rect, 12, 6), False
    if offer:
        asked = ui.button(
            cut_right(room, 134, 10).move(6, 0), "Ways back", key=keys.WAYS_BACK, colour=theme.GOLD, size=15
        )
    ui.label(cut_top(room, 24, 2), text, terms=False, tip=_TIP)
    pips = sorted(trials, reverse=True)
    for index, pip in enumerate(columns(centred(room, room.w, 8), PROSPECT_TRIALS, 3)):
        ui.fill(pip, theme.RAISED if index >= len(pips) else theme.GOOD if pips[index] else (120, 56, 54))
    return asked
