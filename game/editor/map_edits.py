"""Changes to a level's map, each a pure function from Level to Level that takes fighters and goals along."""

from collections import deque
from collections.abc import Callable, Container, Mapping
from dataclasses import replace
from typing import Literal

from game.rules.board import Board, board_of
from game.rules.level import OTHER, Level
from game.rules.terrain import Terrain, Tile

Edge = Literal["left", "right", "top", "bottom"]
EDGES: tuple[Edge, ...] = ("left", "right", "top", "bottom")
TileMapping = Callable[[Tile], Tile | None]
"""Where a tile of the old map lies on the new one: None if it is gone."""


def paint(level: Level, terrain: Mapping[Tile, Terrain]) -> Level:
    """A fighter who is painted over steps aside, and a goal tile that is painted over is one no more."""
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
    return _remap(level, rows, lambda tile: tile)


def resize(level: Level, edge: Edge, by: int) -> Level:
    """Move one edge out, repeating the tiles along it so that a corridor runs on, or in if `by` is negative."""
    across = edge in ("left", "right")
    size = level.board.width if across else level.board.height
    by = max(by, 1 - size)
    at = 0 if edge in ("left", "top") else size - 1 + min(by + 1, 0)
    return stretch(level, across, at, by, before=edge in ("left", "top"))


def stretch(level: Level, across: bool, at: int, by: int, *, before: bool = False) -> Level:
    """Repeat one column (`across`) or row `by` more times, goal tiles and all, or take out so many. One stays."""
    size = level.board.width if across else level.board.height
    order = list(range(size))
    if by < 0:
        del order[at : at - by]
    elif 0 <= at < size:
        order[at:at] = [at] * by
    if len(order) in (0, size):
        return level
    numbered = list(enumerate(order))
    place = {old: new for new, old in (numbered if before else reversed(numbered))}

    def moved(tile: Tile) -> Tile | None:
        new = place.get(tile[not across])
        return None if new is None else (new, tile[1]) if across else (tile[0], new)

    rows = tuple("".join(row[x] for x in order) for row in level.map) if across else tuple(level.map[y] for y in order)
    objective = level.objective
    if objective:
        spread = [(new, x, y) for x, y in objective.goal for new, old in numbered if old == (x if across else y)]
        objective = replace(objective, goal=tuple((new, y) if across else (x, new) for new, x, y in spread))
    return replace(_remap(level, rows, moved), objective=objective)


def flip(level: Level, across: bool) -> Level:
    """The whole level as in a looking glass: left for right if `across`, else top for bottom."""
    rows = tuple(row[::-1] for row in level.map) if across else level.map[::-1]
    return _remap(level, rows, lambda tile: _opposite(level.board, across, tile))


def mirror(level: Level, keep: Edge) -> Level:
    """Copy the half at that edge over the other half. Each fighter in it gets a twin on the other side."""
    board, across = level.board, keep in ("left", "right")
    last = (board.width if across else board.height) - 1

    def side_of_axis(tile: Tile) -> int:
        """Above 0 in the half that is kept, and 0 on the middle line."""
        return (last - 2 * tile[not across]) * (1 if keep in ("left", "top") else -1)

    def source(tile: Tile) -> Tile:
        return tile if side_of_axis(tile) >= 0 else _opposite(board, across, tile)

    rows = tuple(
        "".join(level.map[y][x] for x, y in (source((column, row)) for column in range(board.width)))
        for row in range(board.height)
    )
    kept = [fighter for fighter in level.fighters if side_of_axis(fighter.at) >= 0]
    twins = [
        replace(fighter, side=OTHER[fighter.side], at=_opposite(board, across, fighter.at))
        for fighter in kept
        if side_of_axis(fighter.at)
    ]
    objective = level.objective
    if objective:
        goal = [tile for tile in objective.goal if side_of_axis(tile) >= 0]
        objective = replace(
            objective, goal=(*goal, *(_opposite(board, across, tile) for tile in goal if side_of_axis(tile)))
        )
    return replace(level, map=rows, fighters=(*kept, *twins), objective=objective)


def nearest_tile(board: Board, start: Tile, wanted: Callable[[Tile], bool]) -> Tile | None:
    """The first wanted tile on a walk outwards from `start`, straight steps before slanting ones."""
    seen, edge = {start}, deque([start])
    while edge:
        tile = edge.popleft()
        if wanted(tile):
            return tile
        for step in sorted(board.steps(tile), key=lambda to: abs(to[0] - tile[0]) + abs(to[1] - tile[1])):
            if step not in seen:
                seen.add(step)
                edge.append(step)
    return None


def _opposite(board: Board, across: bool, tile: Tile) -> Tile:
    return (board.width - 1 - tile[0], tile[1]) if across else (tile[0], board.height - 1 - tile[1])


def _remap(level: Level, rows: tuple[str, ...], moved: TileMapping) -> Level:
    """The level on a new map. Nobody is lost: one with nowhere to step stays, and is listed as a fault."""
    old, new = level.board, board_of(rows)

    def free(tile: Tile, taken: Container[Tile] = ()) -> Tile | None:
        to = moved(tile)
        return to if to and new.is_floor(to) and to not in taken else None

    taken = {to for fighter in level.fighters if (to := free(fighter.at))}
    fighters = []
    for fighter in level.fighters:
        at = free(fighter.at)
        if at is None and old.is_floor(fighter.at):
            nearest = nearest_tile(old, fighter.at, lambda tile: free(tile, taken) is not None)
            if at := nearest and moved(nearest):
                taken.add(at)
        fighters.append(replace(fighter, at=at or moved(fighter.at) or fighter.at))
    objective = level.objective
    if objective:
        objective = replace(objective, goal=tuple(to for tile in objective.goal if (to := free(tile))))
    return replace(level, map=rows, fighters=tuple(fighters), objective=objective)
