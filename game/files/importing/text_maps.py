"""Maps typed as rows of characters, such as roguelike vaults."""

import re
from pathlib import Path
from textwrap import dedent

from game.files.importing import legends
from game.files.importing.found_map import DEFAULT_WEAPON, Area, FoundFighter, FoundMap, MapError, check_size
from game.files.levels.drafts import MOST_FIGHTERS
from game.rules.level import SIDES
from game.rules.notation import squash
from game.rules.terrain import Terrain

OTHER = "other"
_NAMED_KEYS = {"space": " ", "comma": ","}
_USUAL = {"wall": "xXcvb%|-█▓▒─│┌┐└┘├┤┬┴┼═║╔╗╚╝", "tree": "t", "water": "wW}≈", "pillar": "G", "door": "D"}
_NAMED = 12


class UnknownCharacters(MapError):
    def __init__(self, source: Path | str, cause: str, legend: str) -> None:
        super().__init__(source, f'{cause}. Say what each is, as in --legend "{legend}"')
        self.legend = legend  # the given one, completed with what such characters usually mean


def read_text_map(source: Path | str, text: str, legend: str, floor: Terrain, most: int) -> FoundMap:
    meanings = _meanings(legend, floor)
    notes: list[str] = []
    name, lines = _map_lines(source, text, notes, keep_indent=" " in meanings)
    rows = [row for _, row in lines]
    check_size(source, max(map(len, rows)), len(rows), most)
    found = FoundMap(source, Area(0, 0, max(map(len, rows)), len(rows)), {}, Terrain.WALL, {"name": name}, notes)
    found.if_no_floor = 'name its character in the legend, such as ".=indoors"'
    found.if_no_walls = 'name their character in the legend, such as "X=wall"'
    if " " not in meanings and any(" " in row.ljust(found.area.width) for row in rows):
        notes.append('spaces and the ends of short rows are walls; the legend "space=outdoors" would change that')
    meanings = {terrain.value: terrain for terrain in Terrain} | {".": floor, " ": Terrain.WALL} | meanings
    if OTHER not in meanings and (unknown := [char for char in dict.fromkeys("".join(rows)) if char not in meanings]):
        raise _unknown(source, unknown, lines, legend)
    for y, (number, row) in enumerate(lines):
        for x, char in enumerate(row.ljust(found.area.width)):
            meaning = meanings.get(char) or meanings[OTHER]
            found.terrain[x, y] = meaning if isinstance(meaning, Terrain) else _floor_underfoot(meanings, floor)
            if meaning in SIDES:
                data = {"side": meaning, "weapon": DEFAULT_WEAPON}
                found.fighters.append(FoundFighter(f"line {number}, '{char}'", (x, y), data))
        if len(found.fighters) > MOST_FIGHTERS:
            raise MapError(source, f"it has more fighters than the limit of {MOST_FIGHTERS}")
    return found


def _floor_underfoot(meanings: dict[str, str], floor: Terrain) -> Terrain:
    """What a fighter stands on: the floor that the legend gives to a full stop."""
    return Terrain.INDOORS if meanings["."] is Terrain.INDOORS else floor


def _meanings(legend: str, floor: Terrain) -> dict[str, str]:
    """Each character's terrain or side."""
    meanings: dict[str, str] = {}
    for key, word in legends.entries(legend):
        meaning = squash(word) if squash(word) in SIDES else legends.terrain_named(word, floor, SIDES)
        if len(key) == 3 and key[0] == key[2] and key[0] in "'\"":
            key = key[1]
        chars = _NAMED_KEYS.get(key.lower(), key.replace(" ", "") or " ")
        meanings |= dict.fromkeys([OTHER] if key.lower() == OTHER else chars, meaning)
    return meanings


def _map_lines(source: Path | str, text: str, notes: list[str], keep_indent: bool) -> tuple[str, list[tuple[int, str]]]:
    """The map's name, and its rows with their line numbers."""
    text = re.sub("[\xa0\u2000-\u200a\u202f\u3000]", " ", re.sub("[\u200b\ufeff\x1a]", "", text))
    lines = list(enumerate(re.split("\r{1,2}\n|\r|\n", text), 1))
    blocks = _marked_blocks(lines)
    if len(blocks) > 1:
        notes.append(f"it holds {len(blocks)} maps, and only the first, at line {blocks[0][0][0]}, is read")
    title = re.search(r"(?im)^[ \t]*name:[ \t]*(\S[^\r\n]*)", text) if blocks else None
    lines = blocks[0] if blocks else lines
    filled = [at for at, (_, line) in enumerate(lines) if line.strip()]
    if not filled:
        raise MapError(source, "there is no map in it: it is empty")
    lines = lines[filled[0] : filled[-1] + 1]
    rows = [line.rstrip("\t") if keep_indent else line.rstrip() for _, line in lines]
    if any("\t" in row.lstrip() for row in rows) and all(len(cell) <= 1 for row in rows for cell in row.split("\t")):
        rows = ["".join(cell or " " for cell in row.split("\t")) for row in rows]  # copied from a spreadsheet
    elif not keep_indent:
        rows = dedent("\n".join(rows)).split("\n")
        if len(rows[0]) > 2 and not any(row[1::2].strip() for row in rows):  # spaced out, to look square
            rows = [row[::2] for row in rows]
    name = title[1].strip()[:120] if title else source.stem if isinstance(source, Path) else ""
    return name, [(number, row) for (number, _), row in zip(lines, rows, strict=True)]


def _marked_blocks(lines: list[tuple[int, str]]) -> list[list[tuple[int, str]]]:
    """The maps between MAP and ENDMAP, or else those whose rows start with `D:`, or else those in code fences."""
    for start, end, prefix in (("MAP", "ENDMAP", ""), ("", "", "D:"), ("```", "```", "")):
        blocks: list[list[tuple[int, str]]] = [[]]
        inside = False
        for number, line in lines:
            mark = "```" if line.lstrip().startswith("```") else line.strip()
            if line.startswith(prefix) if prefix else inside and mark != end:
                blocks[-1].append((number, line.removeprefix(prefix)))
                continue
            inside = not inside and mark == start
            if blocks[-1]:
                blocks.append([])
        if blocks[0]:
            return [block for block in blocks if block]
    return []


def _unknown(source: Path | str, unknown: list[str], lines: list[tuple[int, str]], legend: str) -> UnknownCharacters:
    places = []
    for char in unknown[:_NAMED]:
        number, row = next(line for line in lines if char in line[1])
        places.append(f"'{char}' (line {number}, tile {row.index(char) + 1})")
    more = f" and {len(unknown) - _NAMED} more" if len(unknown) > _NAMED else ""
    guesses = [f"{''.join(found)}={word}" for word, chars in _USUAL.items() if (found := sorted({*chars} & {*unknown}))]
    if set(unknown) - set("".join(_USUAL.values())):
        guesses.append(f"{OTHER}=floor")
    cause = f"read as a text map, it has characters that the legend lacks: {', '.join(places)}{more}"
    return UnknownCharacters(source, cause, ",".join(filter(None, (legend.strip().rstrip(","), *guesses))))
