"""The words for terrain, and legends such as `X=wall,.=indoors`."""

import re
from collections.abc import Sequence

from game.errors import AtBayError
from game.rules.notation import squash, suggestion
from game.rules.terrain import Terrain

NOUNS = [terrain.noun for terrain in Terrain]
_SINGULAR = {squash(terrain.name): terrain for terrain in Terrain} | {"door": Terrain.SHUT_DOOR}
WORDS = _SINGULAR | {f"{word}s": terrain for word, terrain in _SINGULAR.items()}
WORDS |= {"indoor": Terrain.INDOORS, "outdoor": Terrain.OUTDOORS}
_SYNONYMS = {"rock": Terrain.WALL, "column": Terrain.PILLAR, "closeddoor": Terrain.SHUT_DOOR}
_MOST_LETTERS = 4000
# A key may be a comma or an equals sign, so an entry ends only at a separator that follows a word.
_ENTRY = re.compile(r"(.+?)=\s*([^\W\d][\w -]*?)\s*(?:[,;]|$)")


def entries(legend: str) -> list[tuple[str, str]]:
    """Each key and its word, as typed. A key of spaces alone is one space."""
    if len(legend) > _MOST_LETTERS:
        raise AtBayError(f"the legend is longer than the limit of {_MOST_LETTERS:,} letters")
    found, at = [], 0
    while legend[at:].strip():
        if not (entry := _ENTRY.match(legend, at)):
            raise AtBayError(f'the legend is written like "X=wall,.=indoors", not {legend[at : at + 40]!r}')
        found.append((entry[1].strip() or " ", entry[2]))
        at = entry.end()
    return found


def terrain_named(word: str, floor: Terrain, others: Sequence[str] = ()) -> Terrain:
    """`others` are the further words that the caller would have taken."""
    if terrain := (WORDS | _SYNONYMS | {"floor": floor}).get(squash(word)):
        return terrain
    valid = [*NOUNS, "door", "floor", *others]
    raise AtBayError(f"the legend has no word '{word[:40]}'{suggestion(word, valid)}. Choose from {', '.join(valid)}")
