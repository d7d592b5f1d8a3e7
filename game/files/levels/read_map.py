"""Reads a level's map."""

from collections import Counter
from textwrap import dedent

from game.files.levels.drafts import MOST_TILES, PADDING
from game.files.levels.source import fatal_error
from game.files.levels.tables import TableReader, quote
from game.rules.terrain import Terrain

_TILES = frozenset(Terrain)
_UPPER = str.maketrans("otｏｔ＃ＯＴ．，～＾＋／＝", "OTOT#OT.,~^+/=")  # small and full-width forms
_LOOKALIKES = {
    "0QОо○°IiPp": "O",
    "ТтYy♣*†": "T",
    ";'`:": ",",
    "-≈˜∼Ww": "~",
    "ˆvV": "^",
    "Xx|█Hh": "#",
    "Dd": "+",
    "\\": "/",
}
_TILES_NAMED = 4


def read_map(top: TableReader) -> tuple[str, ...]:
    """Rows of one length. Unknown characters stay, and short rows are padded."""
    value, collector = top.values.get("map"), top.collector
    typed = collector.typed.get(("map",), ())
    if isinstance(value, str):
        first = collector.index.first_line_of_string(typed) or 1
        rows = [(first + number, row) for number, row in enumerate(value.split("\n"))]
    elif isinstance(value, list) and all(isinstance(row, str) for row in value):
        rows = [(collector.index.line((*typed, number)) or 1, row) for number, row in enumerate(value)]
    else:
        top.require("map", "''' and then its rows, one a line, and ''' again, above the first [table]")
        if value is not None:
            top.fault("map", f"must be rows of tiles between two lines of ''', not {quote(value)}")
        return ()
    filled = [number for number, (_, row) in enumerate(rows) if row.strip()]
    if not filled:
        top.fault("map", "the map is empty")
        return ()
    rows = rows[filled[0] : filled[-1] + 1]
    lines, grid = [line for line, _ in rows], _unindented([row for _, row in rows])
    width = max(map(len, grid))
    if max(width, len(grid)) > MOST_TILES:
        cause = f"the map is {width}×{len(grid)} tiles, and the limit is {MOST_TILES}×{MOST_TILES}"
        raise fatal_error(collector.file, lines[0], cause)
    common_width = Counter(len(row) for row in grid if row).most_common(1)[0][0]
    for y, (line, row) in enumerate(zip(lines, grid, strict=True)):
        if collector.full:
            break
        if len(row) != common_width:
            cause = f"row {y} has {len(row)} tiles, and the others have {common_width}: rows must be of one length"
            collector.add(("map",), cause, tile=(min(len(row), common_width), y), line=line)
        for char in dict.fromkeys(char for char in row if char not in _TILES):
            columns = [x for x, each in enumerate(row) if each == char]
            where = ", ".join(f"[{x}, {y}]" for x in columns[:_TILES_NAMED])
            more = f" and {len(columns) - _TILES_NAMED} more" if len(columns) > _TILES_NAMED else ""
            guess = next((tile for chars, tile in _LOOKALIKES.items() if char in chars), None)
            cause = f"unknown tile '{char}' at {where}{more} (the tiles are {' '.join(Terrain)})"
            collector.add(("map",), cause, tile=(columns[0], y), guess=guess, line=line)
    return tuple(row.ljust(width, PADDING) for row in grid)


def _unindented(rows: list[str]) -> list[str]:
    """Uneven indentation is dropped only if the rows then match, since it may mean that tiles are missing."""
    bare = [row.strip() for row in rows]
    if len(set(map(len, bare))) > 1:
        bare = dedent("\n".join(row.rstrip().replace("\n", PADDING) for row in rows)).split("\n")
    return [row.translate(_UPPER) for row in bare]
