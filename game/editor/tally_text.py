"""A tally of battles in words."""

from game.lab.stats import Tally
from game.rules.level import Level, Side
from game.rules.winning import defending_side
from game.text.numbers import plural


def interval_text(tally: Tally, side: Side) -> str:
    low, high = tally.interval(side)
    return f"{100 * low:.0f}–{high:.0%}"


def holding_text(level: Level, tally: Tally) -> str:
    """How long the defence lasts in half the battles."""
    side = defending_side(level)
    if side is None or not tally.battles:
        return f"{tally.mean_rounds:.0f} rounds on average" if tally.battles else ""
    until = tally.holds_until(side)
    return "holds to the end" if until is None else f"holds {plural(until, 'round')}"


def summary_text(level: Level, tally: Tally, side: Side) -> str:
    """What a rate and its holding text mean, in full."""
    text = (
        f"{side.capitalize()} won {tally.wins(side):,} of {tally.battles:,} battles. The true rate lies within "
        f"{interval_text(tally, side)}, 95 times in 100."
    )
    if side == defending_side(level) and tally.battles:
        text += f" In half the battles or more, {side} {holding_text(level, tally)}."
    return text
