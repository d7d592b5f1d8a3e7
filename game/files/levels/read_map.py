"""Reads a level's map."""

from collections import Counter
from textwrap import dedent

from game.files.levels.drafts import MISSING, MOST_TILES
from game.files.levels.source import refusal
from game.files.levels.tables import TableReader, shown
from game.rules.terrain import Terrain

_TILES = frozenset(Terrain)
_UPPER = str.maketrans("otｏｔ＃ＯＴ．，～＾", "OTOT#OT.,~^")  # small and full-width forms
_LOOKALIKES = {"0QОо○°IiPp": "O", "ТтYy♣*†": "T", ";'`:": ",", "-≈˜∼Ww": "~", "ˆvV": "^", "Xx|+=█Hh": "#"}
_TILES_NAMED = 4


def read_map(top: TableReader) -> tuple[str, ...]:
    """Rows of one length. Unknown characters stay, and short rows are padded."""
    value, findings = top.values.get("map"), top.findings
    typed = findings.typed.get(("map",), ())
    if isinstance(value, str):
        first = findings.outline.first_line_of_string(typed) or 1
        rows = [(first + number, row) for number, row in enumerate(value.split("\n"))]
    elif isinstance(value, list) and all(isinstance(row, str) for row in value):
        rows = [(findings.outline.line((*typed, number)) or 1, row) for number, row in enumerate(value)]
    else:
        top.need("map", "''' and then its rows, one a line, and ''' again, above the first [table]")
        if value is not None:
            top.fault("map", f"must be rows of tiles between two lines of ''', not {shown(value)}")
        return ()
    drawn = [number for number, (_, row) in enumerate(rows) if row.strip()]
    if not drawn:
        top.fault("map", "the map is empty")
        return ()
    rows = rows[drawn[0] : drawn[-1] + 1]
    lines, grid = [line for line, _ in rows], _unindented([row for _, row in rows])
    width = max(map(len, grid))
    if max(width, len(grid)) > MOST_TILES:
        cause = f"the map is {width}×{len(grid)} tiles, and the limit is {MOST_TILES}×{MOST_TILES}"
        raise refusal(findings.file, lines[0], cause)
    usual = Counter(len(row) for row in grid if row).most_common(1)[0][0]
    for y, (line, row) in enumerate(zip(lines, grid, strict=True)):
        if findings.full:
            break
        if len(row) != usual:
            cause = f"row {y} has {len(row)} tiles, and the others have {usual}: rows must be of one length"
            findings.add(("map",), cause, tile=(min(len(row), usual), y), line=line)
        for char in dict.fromkeys(char for char in row if char not in _TILES):
            columns = [x for x, each in enumerate(row) if each == char]
            where = ", ".join(f"[{x}, {y}]" for x in columns[:_TILES_NAMED])
            more = f" and {len(columns) - _TILES_NAMED} more" if len(columns) > _TILES_NAMED else ""
            guess = next((tile for chars, tile in _LOOKALIKES.items() if char in chars), ".")
            cause = f"unknown tile '{char}' at {where}{more} (the tiles are {' '.join(Terrain)})"
            findings.add(("map",), cause, tile=(columns[0], y), guess=guess, line=line)
    return tuple(row.ljust(width, MISSING) for row in grid)


def _unindented(rows: list[str]) -> list[str]:
    """Uneven indentation is dropped only if the rows then match, as it may stand for missing tiles."""
    bare = [row.strip() for row in rows]
    if len(set(map(len, bare))) > 1:
        bare = dedent("\n".join(row.rstrip().replace("\n", MISSING) for row in rows)).split("\n")
    return [row.translate(_UPPER) for row in bare]
