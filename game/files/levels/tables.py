"""Reads values from a level's TOML tables, tolerating other spellings and collecting every fault."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from game.files.levels.drafts import MOST_FAULTS, FileFault, one_of
from game.files.levels.source import fatal_error
from game.files.levels.toml_index import Keys, TomlIndex
from game.rules.notation import nearest, squash
from game.rules.terrain import Tile

Word = TypeVar("Word", bound=str)
MOST_NUMBER = 1_000_000
_SPELLINGS = {"armor": "armour"}
# Words that people guess for a key. The real key is suggested in the fault; the guess is never accepted.
_SYNONYMS = {
    word: key
    for key, words in {
        "at": "position pos tile location start x y column col row",
        "side": "team faction colour color",
        "health": "hp hitpoints life",
        "stance": "ai behaviour behavior",
        "temper": "temperament personality habit",
        "name": "title",
        "briefing": "description intro text",
        "round_limit": "maxrounds turns turnlimit timelimit",
        "map": "grid layout terrain",
        "fighters": "units unit",
        "kind": "type",
        "light": "night time lighting",
        "props": "decor scenery objects",
        "rules": "options",
        "move": "movement pace",
        "group": "wave squad",
        "route": "path waypoints patrol",
        "barred_by": "barred locked lockedby",
        "events": "triggers",
        "arrive": "spawn reinforcements",
        "message": "say",
        "shut": "close",
    }.items()
    for word in words.split()
}


def normal_key(typed: str) -> str:
    """The form in which keys and words are compared, ignoring case, punctuation and spelling variants."""
    word = squash(normal_letters(typed))
    return _SPELLINGS.get(word, word)


def normal_letters(typed: str) -> str:
    """With full-width letters as the ordinary ones, and accents joined to their letters."""
    return unicodedata.normalize("NFKC", typed)


def quote(value: object) -> str:
    """A value as a message quotes it."""
    if isinstance(value, str):
        return f"'{value[:40]}{'…' if len(value) > 40 else ''}'"
    if isinstance(value, list):
        return f"[{', '.join(map(quote, value[:4]))}{', …' if len(value) > 4 else ''}]"
    if isinstance(value, dict):
        return "a table"
    return str(value).lower()[:40]


class FaultCollector:
    """The faults of one file. A place is a path of canonical keys; `typed` maps it to the keys as the file has them."""

    def __init__(self, file: str, index: TomlIndex, kind: str = "level") -> None:
        self.file, self.index, self.kind = file, index, kind
        self.faults: list[FileFault] = []
        self.typed: dict[Keys, Keys] = {(): ()}
        self.guessed: set[Keys] = set()  # places already at fault, whose follow-on faults are suppressed

    @property
    def full(self) -> bool:
        return len(self.faults) > MOST_FAULTS

    def line(self, place: Keys) -> int | None:
        known = next(size for size in range(len(place), -1, -1) if place[:size] in self.typed)
        return self.index.line(self.typed[place[:known]] + place[known:])

    def add(
        self, place: Keys, cause: str, *, tile: Tile | None = None, guess: str | None = None, line: int | None = None
    ) -> None:
        self.guessed.add(place)
        if not self.full:
            cause += f"; the nearest is '{guess}'" if guess else ""
            self.faults.append(FileFault(self.file, line or self.line(place), place, cause, tile, guess))

    def nearest(self, word: str, valid: Sequence[str]) -> str | None:
        return None if self.full else nearest(word, (each[:80] for each in valid))

    def in_order(self) -> tuple[FileFault, ...]:
        faults = sorted(self.faults[:MOST_FAULTS], key=lambda fault: (fault.line is None, fault.line))
        if self.full:
            faults.append(FileFault(self.file, None, (), f"only the first {MOST_FAULTS} faults are listed"))
        return tuple(faults)


class TableReader:
    """Reads one table that may hold `keys`. `misplaced` maps other tables' keys to a hint on where they belong."""

    def __init__(
        self,
        collector: FaultCollector,
        place: Keys,
        data: Any,
        keys: Sequence[str],
        misplaced: dict[str, str] | None = None,
    ) -> None:
        self.collector, self.place = collector, place
        self.values: dict[str, Any] = {}
        if not isinstance(data, dict):
            collector.add(place, f"must be a table of keys and values, not {quote(data)}")
            collector.guessed.update((*place, key) for key in keys)
            return
        canonical = {squash(key): key for key in keys}
        here = collector.typed.setdefault(place, collector.typed.get(place[:-1], place[:-1]) + place[-1:])
        for typed, value in data.items():
            key, line = canonical.get(normal_key(typed)), collector.index.line((*here, typed))
            if key is not None and key not in self.values:
                self.values[key] = value
                collector.typed[*place, key] = (*here, typed)
            elif key is not None:
                collector.add((*place, key), f"is given twice, once as {quote(typed)}: keep one", line=line)
            elif belongs := (misplaced or {}).get(normal_key(typed)):
                collector.add(place, f"the key {quote(typed)} belongs {belongs}", line=line)
            else:
                meant = _SYNONYMS.get(normal_key(typed))
                guess = meant if meant in keys else collector.nearest(typed, keys)
                known = "" if guess else f"; the keys here are {', '.join(keys)}"
                collector.add(place, f"there is no key {quote(typed)}{known}", guess=guess, line=line)
                certain = guess and (guess == meant or _is_misspelling(typed, guess))
                if guess and certain and all(normal_key(other) != squash(guess) for other in data):
                    collector.guessed.add((*place, guess))

    def __contains__(self, key: str) -> bool:
        return key in self.values

    def fault(self, key: str, cause: str, guess: str | None = None) -> None:
        self.collector.add((*self.place, key), cause, guess=guess)

    def require(self, key: str, example: str) -> None:
        if key not in self.values and (*self.place, key) not in self.collector.guessed:
            self.fault(key, f"is missing: write, for example, {key} = {example}")

    def text(self, key: str) -> str:
        value = self.values.get(key, "")
        if isinstance(value, str):
            return value
        self.fault(key, f"must be text in quotes, not {quote(value)}")
        return ""

    def prose(self, key: str) -> str:
        """Text of any number of lines, without the indentation that they have in the file."""
        return "\n".join(line.strip() for line in self.text(key).strip().split("\n"))

    def flag(self, key: str, default: bool) -> bool:
        value = self.values.get(key, default)
        if isinstance(value, bool):
            return value
        word = normal_key(quote(value))
        if not isinstance(value, str) or word not in ("true", "false"):
            self.fault(key, f"must be true or false, not {quote(value)}")
        return word in ("true", "yes", "on", "1")

    def number(self, key: str, default: int, least: int = -MOST_NUMBER, most: int = MOST_NUMBER) -> int:
        if key not in self.values:
            return default
        value = self.values[key]
        if (number := as_int(value)) is None:
            self.fault(key, f"must be a whole number, not {quote(value)}")
        elif not least <= number <= most:
            bounds = "nearer 0" if most == MOST_NUMBER else f"from {least} to {most}"
            self.fault(key, f"must be {bounds}, not {quote(value)}")
        else:
            return number
        return default

    def word(self, key: str, valid: Sequence[Word]) -> Word | None:
        """One of a few words, or the nearest of them to a faulty one. None if it is not given."""
        if key not in self.values:
            return None
        value, words = self.values[key], {squash(word): word for word in valid}
        if isinstance(value, str) and normal_key(value) in words:
            return words[normal_key(value)]
        guess = self.collector.nearest(value, valid) if isinstance(value, str) else None
        self.fault(key, f"must be {', '.join(valid[:-1])} or {valid[-1]}, not {quote(value)}", guess)
        return words.get(squash(guess or ""))

    def tile(self, key: str, value: Any) -> Tile | None:
        if (tile := as_pair(value)) is None:
            self.fault(key, f"a tile is [column, row], in whole numbers from 0, not {quote(value)}")
        return tile

    def tiles(self, key: str) -> tuple[Tile, ...]:
        """A list of tiles, or just one."""
        typed = self.values.get(key, [])
        listed = typed if isinstance(typed, list) and not as_pair(typed) else [typed]
        return tuple(tile for each in listed if (tile := self.tile(key, each)))

    def one_tile(self, key: str) -> Tile | None:
        return self.tile(key, self.values[key]) if key in self else None

    def name(self, key: str, known: Iterable[str]) -> str:
        """Text that should be one of the level's own names, and is taken for it if only case or punctuation differs."""
        typed, names = self.text(key).strip(), set(known)
        alike = [] if typed in names else [name for name in names if normal_key(name) == normal_key(typed) != ""]
        return alike[0] if len(alike) == 1 else typed

    def table(self, key: str, keys: Sequence[str], misplaced: dict[str, str] | None = None) -> "TableReader":
        return TableReader(self.collector, (*self.place, key), self.values[key], keys, misplaced)

    def listed(self, key: str, keys: Sequence[str], most: int, misplaced: dict[str, str]) -> list["TableReader"]:
        """The tables of a top-level `[[key]]`. More than `most` of them is fatal."""
        collector, entries = self.collector, self.values.get(key, [])
        if not isinstance(entries, list):
            self.fault(key, f"each {one_of(key)} is a table that starts with [[{key}]], in double brackets")
            return []
        if len(entries) > most:
            cause = f"the {collector.kind} has {len(entries)} {key}, and the limit is {most}"
            raise fatal_error(collector.file, collector.line((key, most)), cause)
        return [TableReader(collector, (key, index), entry, keys, misplaced) for index, entry in enumerate(entries)]


def as_int(value: object) -> int | None:
    """The value as a whole number, accepting `12.0` and `"12"`, or None."""
    if isinstance(value, str) and re.fullmatch(r"[-+]?\d{1,18}", value.strip()):
        return int(value)
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value if type(value) is int else None


def as_pair(value: object) -> tuple[int, int] | None:
    if not isinstance(value, list) or len(value) != 2:
        return None
    first, second = map(as_int, value)
    return None if first is None or second is None or max(abs(first), abs(second)) > MOST_NUMBER else (first, second)


def _is_misspelling(typed: str, key: str) -> bool:
    """Whether it is clearly a misspelling of that key, so that the key need not be reported missing too."""
    return len(set(squash(typed)) ^ set(squash(key))) <= 2
