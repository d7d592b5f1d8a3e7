"""The tiles that a drawing tool covers. A shape may run off the map: painting leaves those tiles out."""

from collections.abc import Iterable

from game.rules.terrain import Terrain, Tile

Paint = dict[Tile, Terrain]


def line(start: Tile, end: Tile) -> list[Tile]:
    """A 4-connected line, so that a diagonal passage can be walked: fighters cannot cut corners."""
    (x, y), across, down = start, abs(end[0] - start[0]), abs(end[1] - start[1])
    step_x, step_y = (1 if end[0] > x else -1), (1 if end[1] > y else -1)
    tiles, gone_across, gone_down = [start], 0, 0
    while tiles[-1] != end:
        if (1 + 2 * gone_across) * down < (1 + 2 * gone_down) * across:
            x, gone_across = x + step_x, gone_across + 1
        else:
            y, gone_down = y + step_y, gone_down + 1
        tiles.append((x, y))
    return tiles


def thicken(tiles: Iterable[Tile], size: int) -> set[Tile]:
    """What a square brush of that size covers as it passes over the tiles."""
    span = range(-((size - 1) // 2), size // 2 + 1)
    return {(x + dx, y + dy) for x, y in tiles for dx in span for dy in span}


def rectangle(corner: Tile, opposite: Tile) -> set[Tile]:
    (left, right), (top, bottom) = sorted((corner[0], opposite[0])), sorted((corner[1], opposite[1]))
    return {(x, y) for x in range(left, right + 1) for y in range(top, bottom + 1)}


def room(corner: Tile, opposite: Tile) -> Paint:
    """Walls round an indoor floor."""
    columns, rows = (corner[0], opposite[0]), (corner[1], opposite[1])
    return {
        (x, y): Terrain.WALL if x in columns or y in rows else Terrain.INDOORS for x, y in rectangle(corner, opposite)
    }


def flood(rows: tuple[str, ...], start: Tile) -> set[Tile]:
    """Flood fill: the 4-connected region of one terrain that contains `start`."""
    width, height = len(rows[0]), len(rows)
    if not (0 <= start[0] < width and 0 <= start[1] < height):
        return set()
    terrain, patch, edge = rows[start[1]][start[0]], {start}, [start]
    while edge:
        x, y = edge.pop()
        for tile in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            on_map = 0 <= tile[0] < width and 0 <= tile[1] < height
            if on_map and tile not in patch and rows[tile[1]][tile[0]] == terrain:
                patch.add(tile)
                edge.append(tile)
    return patch
