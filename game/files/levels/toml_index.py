"""Finds the line of each key and table in a TOML text, which TOML libraries do not report."""

import re
import tomllib
from bisect import bisect_right
from contextlib import suppress
from dataclasses import dataclass

Keys = tuple[str | int, ...]
"""A path of keys and list positions, such as `("fighters", 2, "at")`."""

MOST_DEPTH = 16
MOST_WORD = 100
MOST_VALUES = 25_000

# Groups are atomic, since before Python 3.11.5 a possessive repeat of a group can end in the wrong place.
_GAP = re.compile(r"(?>(?:[ \t\n]+|#[^\n]*)*)")
_SPACE = re.compile(r"[ \t]*")
_KEY = re.compile(r"""[ \t]*+(?:([\w-]++(?>(?:[ \t]++[\w-]++)*))|("(?>(?:[^"\\\n]++|\\.)*)"|'[^'\n]*+'))[ \t]*+""")
_STRING = re.compile(
    r'''"""(?>(?:[^"\\]++|\\.|"(?!""))*)"{3,5}|"(?>(?:[^"\\\n]++|\\.)*)"''' r"""|'''.*?'{3,5}|'[^'\n]*+'""", re.DOTALL
)
_WORD = re.compile(r"[^\n,\]}#]+")


class LimitExceeded(Exception):
    """The text is too large or too deeply nested to parse. The arguments are the line and the cause."""


class _NotToml(Exception):
    """The text is not TOML from here on. The parser will say why."""


@dataclass(frozen=True, slots=True)
class Header:
    """A `[table]` or `[[table]]` line."""

    keys: Keys
    line: int


class TomlIndex:
    """`text` is the text given, with `round limit = 3` and `True` corrected to valid TOML, on the same lines."""

    def __init__(self, text: str) -> None:
        self.headers: list[Header] = []
        self._source, self._at, self._values = text, 0, 0
        self._starts = [0, *(match.end() for match in re.finditer("\n", text))]
        self._offsets: dict[Keys, int] = {}
        self._strings: dict[Keys, int] = {}
        self._lengths: dict[Keys, int] = {}
        self._fixes: list[tuple[int, int, str]] = []
        self._ends: list[int] = []
        self._spellings: dict[str, str] = {}
        with suppress(_NotToml):
            self._document()
        pieces, done = [], 0
        for start, end, replacement in self._fixes:
            pieces += [text[done:start], replacement]
            done = end
        self.text = "".join(pieces) + text[done:]

    def line(self, keys: Keys) -> int | None:
        """The line of that key, or else of the nearest enclosing table."""
        while keys and keys not in self._offsets:
            keys = keys[:-1]
        return self._line(self._offsets[keys]) if keys else None

    def first_line_of_string(self, keys: Keys) -> int | None:
        return self._line(self._strings[keys]) if keys in self._strings else self.line(keys)

    def end_of_value_before(self, line: int) -> int:
        """The last line above that one to hold a value or a header, or 0. Only comments and blanks lie between."""
        earlier = bisect_right(self._ends, line - 1)
        return self._ends[earlier - 1] if earlier else 0

    def _line(self, offset: int) -> int:
        return bisect_right(self._starts, offset)

    def _document(self) -> None:
        table: Keys = ()
        while self._match(_GAP).end() < len(self._source):
            if self._take("["):
                table = self._header()
            else:
                self._pair(table)
            self._ends.append(self._line(self._at))

    def _header(self) -> Keys:
        listed, start = self._take("["), self._at
        keys: Keys = ()
        *parents, last = self._key(in_header=True)
        for name in parents:
            keys += (name,)
            if keys in self._lengths:
                keys += (self._lengths[keys] - 1,)
        keys += (last,)
        if listed:
            self._lengths[keys] = self._lengths.get(keys, 0) + 1
            keys += (self._lengths[keys] - 1,)
        if not self._take("]]" if listed else "]"):
            raise _NotToml
        self._record(keys, start)
        self.headers.append(Header(keys, self._line(start)))
        return keys

    def _pair(self, table: Keys) -> None:
        start, fixes = self._at, len(self._fixes)
        keys = table + self._key()
        if not self._take("="):
            del self._fixes[fixes:]
            raise _NotToml
        self._match(_SPACE)
        self._value(keys, start)

    def _key(self, in_header: bool = False) -> tuple[str, ...]:
        names: list[str] = []
        while not names or self._take("."):
            self._limit(len(names) > MOST_DEPTH, f"tables are nested more than {MOST_DEPTH} deep")
            found = self._match(_KEY)
            if name := found[1]:
                name = "_".join(name.split())
                if in_header and not names:  # so that [[Fighters]] and [[fighters]] are one list
                    name = self._spellings.setdefault(name.lower(), name)
                if (typed := name if name.isascii() else f'"{name}"') != found[1]:
                    self._fixes.append((*found.span(1), typed))
            else:
                try:
                    name = tomllib.loads(f"key = {found[2]}")["key"]
                except ValueError:
                    raise _NotToml from None
            names.append(name)
        return tuple(names)

    def _value(self, keys: Keys, start: int) -> None:
        self._record(keys, start)
        if self._take("["):
            index = 0
            while not self._closes("]"):
                self._value((*keys, index), self._at)
                index += 1
        elif self._take("{"):
            while not self._closes("}"):
                self._pair(keys)
        elif self._source.startswith(("'", '"'), self._at):
            opens_line = self._source.startswith(("'''\n", '"""\n'), self._at)
            self._strings[keys] = self._at + 4 if opens_line else self._at
            self._match(_STRING)
        else:
            found = self._match(_WORD)
            word = found[0].rstrip()
            self._limit(len(word) > MOST_WORD, f"a value without quotes is over {MOST_WORD} characters long")
            if word.lower() in ("true", "false") and not word.islower():
                self._fixes.append((*found.span(), found[0].lower()))

    def _record(self, keys: Keys, start: int) -> None:
        self._values += 1
        self._limit(len(keys) > MOST_DEPTH, f"lists and tables are nested more than {MOST_DEPTH} deep")
        self._limit(self._values > MOST_VALUES, f"the file holds more than the limit of {MOST_VALUES:,} values")
        while keys and keys not in self._offsets:
            self._offsets[keys] = start
            keys = keys[:-1]

    def _limit(self, passed: bool, cause: str) -> None:
        if passed:
            raise LimitExceeded(self._line(self._at), cause)

    def _closes(self, bracket: str) -> bool:
        self._match(_GAP)
        if self._take(","):
            self._match(_GAP)
        return self._take(bracket)

    def _take(self, mark: str) -> bool:
        taken = self._source.startswith(mark, self._at)
        if taken:
            self._at += len(mark)
        return taken

    def _match(self, pattern: re.Pattern[str]) -> re.Match[str]:
        found = pattern.match(self._source, self._at)
        if not found:
            raise _NotToml
        self._at = found.end()
        return found
