"""Tells a change that wins a fight from one that does away with it."""

from collections import Counter

from game.design.hiding import hidden_defenders
from game.design.warnings import design_warnings
from game.lab.stats import Tally
from game.rules.faults import level_faults
from game.rules.level import Level

_LEAST_DAMAGE = 0.5  # as a share of what was dealt before the change
_MOST_NEW_DOUBTS = 0.2  # the share of battles by which pacing, or battles without a blow, may grow


class Triviality:
    """Judges changed levels against the designer's own, whose flaws are not held against them."""

    def __init__(self, level: Level, tally: Tally) -> None:
        self._warnings = _warning_codes(level)
        self._hidden = hidden_defenders(level)
        self._tally = tally

    def on_paper(self, level: Level) -> bool:
        """Whether it cannot be fought, earns a new warning such as that a side is sealed off, or hides a defender."""
        return bool(
            level_faults(level) or _warning_codes(level) - self._warnings or hidden_defenders(level) > self._hidden
        )

    def in_battle(self, tally: Tally) -> bool:
        """Whether battles now run out of time with little fighting, or a commander is at a loss."""
        before, battles = self._tally, tally.battles
        if not battles:
            return False
        quiet = tally.damage.total() / battles < _LEAST_DAMAGE * before.damage.total() / before.battles
        return (quiet and 2 * tally.timeouts > battles) or any(
            tally.doubts[doubt] / battles > before.doubts[doubt] / before.battles + _MOST_NEW_DOUBTS
            for doubt in ("no_blow", "pacing")
        )


def _warning_codes(level: Level) -> Counter[str]:
    return Counter(warning.code for warning in design_warnings(level))
