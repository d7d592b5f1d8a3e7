"""Every term of the rules, explained in a sentence or two, and found wherever it appears in text."""

import re
from functools import cache
from typing import NamedTuple

from game.rules.orders import ACTION_NAMES, Action
from game.rules.ruleset import EDITIONS, LATEST_EDITION, Numbers
from game.text.glossary_entries import terms

_DEFAULT_NUMBERS = EDITIONS[LATEST_EDITION]


class GlossaryEntry(NamedTuple):
    title: str
    text: str


@cache
def topics(numbers: Numbers = _DEFAULT_NUMBERS) -> dict[str, list[GlossaryEntry]]:
    return {topic: [GlossaryEntry(title, text) for title, _, text in rows] for topic, rows in terms(numbers).items()}


def find(term: str, numbers: Numbers | None = None) -> GlossaryEntry | None:
    """The entry for exactly this word or action, in any letter case."""
    name = ACTION_NAMES[term] if isinstance(term, Action) else term
    return _index(numbers or _DEFAULT_NUMBERS).get(name.lower())


def find_unambiguous(label: str) -> GlossaryEntry | None:
    """Like `find`, but None for a word that may be plain English, such as a button's Open."""
    return find(label) if _pattern().fullmatch(label) else None


def explain(term: str, numbers: Numbers | None = None) -> GlossaryEntry:
    if (entry := find(term, numbers)) is None:
        raise KeyError(f"the glossary has no {term!r}")
    return entry


def split(text: str) -> list[tuple[str, GlossaryEntry | None]]:
    """The text in pieces, each with its glossary entry if it is a term."""
    if (entry := find(text)) and entry.title == text:
        return [(text, entry)]
    pieces = _pattern().split(text)
    return [(piece, find(piece) if index % 2 else None) for index, piece in enumerate(pieces)]


@cache
def _index(numbers: Numbers) -> dict[str, GlossaryEntry]:
    return {
        word.lower(): GlossaryEntry(title, text)
        for rows in terms(numbers).values()
        for title, words, text in rows
        for word in (title, *filter(None, words.split("|")))
    }


@cache
def _pattern() -> re.Pattern[str]:
    words = [
        word for rows in terms(_DEFAULT_NUMBERS).values() for _, words, _ in rows for word in words.split("|") if word
    ]
    spellings = {spelling for word in words for spelling in (word, word[0].upper() + word[1:], word.upper())}
    longest_first = sorted(spellings, key=lambda spelling: (-len(spelling), spelling))
    return re.compile(rf"(?<![\w-])({'|'.join(map(re.escape, longest_first))})(?![\w-])")
