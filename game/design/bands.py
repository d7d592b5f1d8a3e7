"""A band's text form, such as `3 spear` or `2 pike:10, 1 broadsword+shield`."""

import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import groupby

from game.errors import AtBayError, Faults
from game.files.levels import MOST_FIGHTERS
from game.rules.kit import Kit
from game.rules.level import Level, Side
from game.rules.notation import kit_text, parse_kit
from game.rules.ruleset import Ruleset

Band = tuple[Kit, ...]
"""One side's kits, front fighter first."""

# A comma separates two kits, except in a weapon name such as `mace, 2H`.
BETWEEN_KITS = re.compile(r",(?!\s*[12]h\s*(?:$|[,+/]))", re.IGNORECASE)
_GROUP = re.compile(r"(?:([-+]?\d{1,9})(?:\s*[x×*]\s*|\s+|$))?(.*)", re.DOTALL)


def parse_band(rules: Ruleset, text: str) -> Band:
    """A group with no number is one fighter. Every fault is raised at once."""
    band: list[Kit] = []
    faults = Faults()
    for group in filter(None, map(str.strip, BETWEEN_KITS.split(text))):
        with faults.noted():
            band += _parse_group(rules, group, MOST_FIGHTERS - 1 - len(band))
    faults.raise_any()
    if not band:
        raise AtBayError('write a band as "3 spear" or "2 pike:10, 1 broadsword+shield"')
    return tuple(band)


def _parse_group(rules: Ruleset, group: str, places_left: int) -> list[Kit]:
    match = _GROUP.fullmatch(group)
    assert match is not None
    count, weapon = int(match[1] or 1), match[2]
    if not weapon:
        raise AtBayError(f"'{group}': name a weapon too, as in '{max(count, 1)} spear'")
    if count < 1:
        raise AtBayError(f"'{group}': a group has 1 fighter or more")
    if count > places_left:
        raise AtBayError(f"'{group}': a level holds at most {MOST_FIGHTERS} fighters, both sides together")
    try:
        return [parse_kit(rules, weapon)] * count
    except AtBayError:
        with suppress(AtBayError):
            return [parse_kit(rules, re.sub(r"(?i)s(?=\s*(?:$|[+/:]))", "", weapon))] * count  # `3 spears`
        raise


def band_text(band: Iterable[Kit]) -> str:
    """The weapons and shields of a band, as `parse_band` reads them."""
    return ", ".join(f"{len(list(group))} {text}" for text, group in groupby(map(kit_text, band)))


def band_of(level: Level, side: Side) -> Band:
    return tuple(fighter.kit for fighter in level.fighters if fighter.side == side)


def check_sizes(red: int, blue: int) -> None:
    if not (red and blue):
        raise AtBayError("each side needs a fighter")
    if red + blue > MOST_FIGHTERS:
        raise AtBayError(f"a level holds at most {MOST_FIGHTERS} fighters, and {red} against {blue} is {red + blue}")
