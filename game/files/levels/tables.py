"""Takes typed values out of a level's TOML tables, forgivingly, and notes every fault instead of stopping."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Any, TypeVar

from game.files.levels.drafts import MOST_FAULTS, FileFault
from game.files.levels.toml_index import Keys, TomlIndex
from game.rules.notation import nearest, squash
from game.rules.terrain import Tile

Word = TypeVar("Word", bound=str)
MOST_NUMBER = 1_000_000
_SPELLINGS = {"armor": "armour"}
# What people write for a key when they have not looked it up. It is suggested, never taken.
_MEANT = {
    word: key
    for key, words in {
        "at": "position pos tile location start x y column col row",
        "side": "team faction colour color",
        "health": "hp hitpoints life",
        "stance": "ai behaviour behavior",
        "name": "title",
        "briefing": "description intro text",
        "round_limit": "maxrounds turns turnlimit timelimit",
        "map": "grid layout terrain",
        "fighters": "units unit",
        "kind": "type",
        "rules": "options",
    }.items()
    for word in words.split()
}


def plain_key(typed: str) -> str:
    """What keys and words are compared by."""
    word = squash(plain_letters(typed))
    return _SPELLINGS.get(word, word)


def plain_letters(typed: str) -> str:
    """With full-width letters as the usual ones, and accents joined to their letters."""
    return unicodedata.normalize("NFKC", typed)


def shown(value: object) -> str:
    """A value as a message quotes it."""
    if isinstance(value, str):
        return f"'{value[:40]}{'…' if len(value) > 40 else ''}'"
    if isinstance(value, list):
        return f"[{', '.join(map(shown, value[:4]))}{', …' if len(value) > 4 else ''}]"
    if isinstance(value, dict):
        return "a table"
    return str(value).lower()[:40]


class FaultCollector:
    """The faults of one file. A place is a path of proper keys; `typed` maps it to the keys as the file has them."""

    def __init__(self, file: str, outline: TomlIndex) -> None:
        self.file, self.outline = file, outline
        self.faults: list[FileFault] = []
        self.typed: dict[Keys, Keys] = {(): ()}
        self.unsure: set[Keys] = set()  # places whose value is a guess, from which no further fault is drawn

    @property
    def full(self) -> bool:
        return len(self.faults) > MOST_FAULTS

    def line(self, place: Keys) -> int | None:
        known = next(size for size in range(len(place), -1, -1) if place[:size] in self.typed)
        return self.outline.line(self.typed[place[:known]] + place[known:])

    def add(
        self, place: Keys, cause: str, *, tile: Tile | None = None, guess: str | None = None, line: int | None = None
    ) -> None:
        self.unsure.add(place)
        if not self.full:
            cause += f"; the nearest is '{guess}'" if guess else ""
            self.faults.append(FileFault(self.file, line or self.line(place), place, cause, tile, guess))

    def nearest(self, word: str, valid: Sequence[str]) -> str | None:
        return None if self.full else nearest(word, (each[:80] for each in valid))

    def in_order(self) -> tuple[FileFault, ...]:
        faults = sorted(self.faults[:MOST_FAULTS], key=lambda fault: (fault.line is None, fault.line))
        more = [FileFault(self.file, None, (), f"only the first {MOST_FAULTS} faults are listed")] * self.full
        return (*faults, *more)


class TableReader:
    """One table, with the keys that it may have. `homes` says where keys belong that stray here from other tables."""

    def __init__(
        self, findings: FaultCollector, place: Keys, data: Any, keys: Sequence[str], homes: dict[str, str] | None = None
    ) -> None:
        self.findings, self.place = findings, place
        self.values: dict[str, Any] = {}
        if not isinstance(data, dict):
            findings.add(place, f"must be a table of keys and values, not {shown(data)}")
            findings.unsure.update((*place, key) for key in keys)
            return
        proper = {squash(key): key for key in keys}
        here = findings.typed.setdefault(place, findings.typed.get(place[:-1], place[:-1]) + place[-1:])
        for typed, value in data.items():
            key, line = proper.get(plain_key(typed)), findings.outline.line((*here, typed))
            if key is not None and key not in self.values:
                self.values[key] = value
                findings.typed[*place, key] = (*here, typed)
            elif key is not None:
                findings.add((*place, key), f"is given twice, once as {shown(typed)}: keep one", line=line)
            elif home := (homes or {}).get(plain_key(typed)):
                findings.add(place, f"the key {shown(typed)} belongs {home}", line=line)
            else:
                meant = _MEANT.get(plain_key(typed))
                guess = meant if meant in keys else findings.nearest(typed, keys)
                findings.add(place, f"there is no key {shown(typed)}", guess=guess, line=line)
                plainly = guess and (guess == meant or _alike(typed, guess))
                if guess and plainly and all(plain_key(other) != squash(guess) for other in data):
                    findings.unsure.add((*place, guess))

    def __contains__(self, key: str) -> bool:
        return key in self.values

    def fault(self, key: str, cause: str, guess: str | None = None) -> None:
        self.findings.add((*self.place, key), cause, guess=guess)

    def need(self, key: str, example: str) -> None:
        if key not in self.values and (*self.place, key) not in self.findings.unsure:
            self.fault(key, f"is missing: write, for example, {key} = {example}")

    def text(self, key: str) -> str:
        value = self.values.get(key, "")
        if isinstance(value, str):
            return value
        self.fault(key, f"must be text in quotes, not {shown(value)}")
        return ""

    def flag(self, key: str, default: bool) -> bool:
        value = self.values.get(key, default)
        if isinstance(value, bool):
            return value
        word = plain_key(shown(value))
        if not isinstance(value, str) or word not in ("true", "false"):
            self.fault(key, f"must be true or false, not {shown(value)}")
        return word in ("true", "yes", "on", "1")

    def number(self, key: str, default: int, least: int = -MOST_NUMBER, most: int = MOST_NUMBER) -> int:
        if key not in self.values:
            return default
        value = self.values[key]
        if (number := whole(value)) is None:
            self.fault(key, f"must be a whole number, not {shown(value)}")
        elif not least <= number <= most:
            bounds = "nearer 0" if most == MOST_NUMBER else f"from {least} to {most}"
            self.fault(key, f"must be {bounds}, not {shown(value)}")
        else:
            return number
        return default

    def word(self, key: str, valid: Sequence[Word]) -> Word | None:
        """One of a few words, or the nearest of them to a faulty one. None if it is not given."""
        if key not in self.values:
            return None
        value, words = self.values[key], {squash(word): word for word in valid}
        if isinstance(value, str) and plain_key(value) in words:
            return words[plain_key(value)]
        guess = self.findings.nearest(value, valid) if isinstance(value, str) else None
        self.fault(key, f"must be {', '.join(valid[:-1])} or {valid[-1]}, not {shown(value)}", guess)
        return words.get(squash(guess or ""))

    def tile(self, key: str, value: Any) -> Tile | None:
        if (tile := pair(value)) is None:
            self.fault(key, f"a tile is [column, row], in whole numbers from 0, not {shown(value)}")
        return tile


def whole(value: object) -> int | None:
    """Also from `12.0` and `"12"`, whose meaning is as clear."""
    if isinstance(value, str) and re.fullmatch(r"[-+]?\d{1,18}", value.strip()):
        return int(value)
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value if type(value) is int else None


def pair(value: object) -> tuple[int, int] | None:
    if not isinstance(value, list) or len(value) != 2:
        return None
    first, second = map(whole, value)
    return None if first is None or second is None or max(abs(first), abs(second)) > MOST_NUMBER else (first, second)


def _alike(typed: str, key: str) -> bool:
    """Whether it is plainly that key misspelt, so that the key need not be reported missing too."""
    return len(set(squash(typed)) ^ set(squash(key))) <= 2
