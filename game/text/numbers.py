"""Counts, signed numbers, spans and lists in words."""

from collections.abc import Sequence


def noun_for(count: int, noun: str, many: str | None = None) -> str:
    """The form of a word that agrees with a count: `noun` for 1, otherwise `many` or else `noun` with an s."""
    return noun if count == 1 else many or f"{noun}s"


def plural(count: int, noun: str, many: str | None = None) -> str:
    """`1 tile`, `0 tiles`, `3 tiles`. Give `many` for an irregular plural."""
    return f"{count} {noun_for(count, noun, many)}"


def tiles(count: int) -> str:
    """`1 tile`, `3 tiles`."""
    return plural(count, "tile")


def with_minus(number: int | str) -> str:
    """A number, or one already formatted, with a typographic minus sign: `3`, `−2`."""
    return str(number).replace("-", "−")


def signed(number: int) -> str:
    """`+2`, `0`, `−1`."""
    return with_minus(f"{number:+}") if number else "0"


def span(least: int, most: int) -> str:
    """`5–6`, or `5` if both ends are the same."""
    return str(least) if least == most else f"{least}–{most}"


def listed(words: Sequence[str], most: int = 4) -> str:
    """`Wat`, `Wat and Hob`, `Wat, Hob and Col`; with more than `most` words, `Wat, Hob, Col and 5 others`."""
    if len(words) > most:
        words = [*words[: most - 1], f"{len(words) - most + 1} others"]
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))
