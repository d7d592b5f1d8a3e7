"""Changes to a level's map, each a pure function from Level to Level. All that is on the map moves with it."""

from collections.abc import Callable, Iterable, Mapping
from typing import Literal

from game.editor.mirroring import mirrored
from game.editor.positions import relocate, with_props
from game.rules.board import Board
from game.rules.decor import Prop, PropKind
from game.rules.level import Level
from game.rules.terrain import Terrain, Tile

Edge = Literal["left", "right", "top", "bottom"]
EDGES: tuple[Edge, ...] = ("left", "right", "top", "bottom")
TileMapping = Callable[[Tile], Tile | None]
"""Maps a tile of the old map to its place on the new one, or to None if it was removed."""


def paint(level: Level, terrain: Mapping[Tile, Terrain]) -> Level:
    """Set tiles' terrain. Where floor is lost, a fighter moves to the nearest free tile; goals and waypoints go."""
    board = level.board
    changed: dict[int, list[str]] = {}
    for (x, y), kind in terrain.items():
        if 0 <= x < board.width and 0 <= y < board.height and level.map[y][x] != kind:
            if y not in changed:
                changed[y] = list(level.map[y])
            changed[y][x] = kind.value
    if not changed:
        return level
    rows = tuple("".join(changed[y]) if y in changed else row for y, row in enumerate(level.map))
    repainted = [tile for tile, kind in terrain.items() if tile in board and level.map[tile[1]][tile[0]] != kind]
    return _remap(dress(level, repainted, None), rows, lambda tile: tile)


def dress(level: Level, tiles: Iterable[Tile], kind: PropKind | None) -> Level:
    """Put that prop on those of the tiles that it suits, or with None take their props off."""
    props = dict(level.decor.by_tile)
    for tile in tiles:
        if kind is None:
            props.pop(tile, None)
        elif (prop := Prop(kind, tile)).suits(level.board):
            props[tile] = prop
    return level if props == level.decor.by_tile else with_props(level, props.values())


def resize(level: Level, edge: Edge, by: int) -> Level:
    """Move one edge out, repeating the tiles along it so that a corridor runs on, or in if `by` is negative."""
    across = edge in ("left", "right")
    size = level.board.width if across else level.board.height
    by = max(by, 1 - size)
    at = 0 if edge in ("left", "top") else size - 1 + min(by + 1, 0)
    return stretch(level, across, at, by, before=edge in ("left", "top"))


def stretch(level: Level, across: bool, at: int, by: int, *, before: bool = False) -> Level:
    """Repeat a column (`across`) or row `by` times, with its goals, doors and so on, or remove `-by`, but never all."""
    size = level.board.width if across else level.board.height
    order = list(range(size))
    if by < 0:
        del order[at : at - by]
    elif 0 <= at < size:
        order[at:at] = [at] * by
    if len(order) in (0, size):
        return level
    places: dict[int, list[int]] = {}
    for new, old in enumerate(order):
        places.setdefault(old, []).insert(0 if before else len(order), new)

    def images(tile: Tile) -> list[Tile]:
        return [(new, tile[1]) if across else (tile[0], new) for new in places.get(tile[0 if across else 1], ())]

    rows = tuple("".join(row[x] for x in order) for row in level.map) if across else tuple(level.map[y] for y in order)
    return relocate(level, rows, images)


def flip(level: Level, across: bool) -> Level:
    """Flip the whole level: left to right if `across`, else top to bottom."""
    rows = tuple(row[::-1] for row in level.map) if across else level.map[::-1]
    return _remap(level, rows, lambda tile: _opposite(level.board, across, tile))


def mirror(level: Level, keep: Edge) -> Level:
    """Copy the half at that edge over the other half. Its fighters are copied to the opposing side."""
    board, across = level.board, keep in ("left", "right")
    last = (board.width if across else board.height) - 1

    def offset(tile: Tile) -> int:
        """The signed distance from the mirror line: positive in the half that is kept."""
        return (last - 2 * tile[0 if across else 1]) * (1 if keep in ("left", "top") else -1)

    return mirrored(level, offset, lambda tile: _opposite(board, across, tile))


def _opposite(board: Board, across: bool, tile: Tile) -> Tile:
    return (board.width - 1 - tile[0], tile[1]) if across else (tile[0], board.height - 1 - tile[1])


def _remap(level: Level, rows: tuple[str, ...], moved: TileMapping) -> Level:
    return relocate(level, rows, lambda tile: [to] if (to := moved(tile)) else [])
