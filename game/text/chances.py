"""Chances and mixes of orders in words."""

from collections.abc import Mapping
from fractions import Fraction
from math import isinf

from game.rules.orders import ACTION_NAMES, Action

_LEAST_SHOWN = 0.005


def percent(chance: Fraction | float, unit: str = "%") -> str:
    """`87%`. Only a certainty is called 0% or 100%."""
    whole = round(100 * float(chance))
    if whole == 0 and chance > 0:
        return f"<1{unit}"
    return f">99{unit}" if whole == 100 and chance < 1 else f"{whole}{unit}"


def points(chance: float) -> int:
    """A chance as a whole percentage, for a narrow column. Only a certainty is 0 or 100."""
    whole = round(100 * chance)
    return min(max(whole, 1), 99) if 0 < chance < 1 else min(max(whole, 0), 100)


def rounds_text(rounds: float) -> str:
    return "may never end" if isinf(rounds) else f"about {rounds:.1f} rounds"


def mix_text(mix: Mapping[Action, float], names: Mapping[Action, str] = ACTION_NAMES) -> str:
    """`Strike 60%, Set up 40%`, or just `Strike` if the other shares are negligible."""
    shown = sorted(
        ((share, action) for action, share in mix.items() if share >= _LEAST_SHOWN), key=lambda each: -each[0]
    )
    if len(shown) == 1:
        return names[shown[0][1]]
    return ", ".join(f"{names[action]} {percent(share)}" for share, action in shown)
