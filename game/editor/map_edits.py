"""Changes to a level's map, each a pure function from Level to Level. Fighters, goals and props move with it."""

from collections import deque
from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import replace
from typing import Literal

from game.rules.board import Board, board_of
from game.rules.decor import Prop, PropKind
from game.rules.level import OTHER, Level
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


def with_props(level: Level, props: Iterable[Prop]) -> Level:
    """The level with just those of these props that suit its map."""
    suited = {prop for prop in props if prop.suits(level.board)}
    return replace(level, decor=replace(level.decor, props=tuple(sorted(suited))))


def resize(level: Level, edge: Edge, by: int) -> Level:
    """Move one edge out, repeating the tiles along it so that a corridor runs on, or in if `by` is negative."""
    across = edge in ("left", "right")
    size = level.board.width if across else level.board.height
    by = max(by, 1 - size)
    at = 0 if edge in ("left", "top") else size - 1 + min(by + 1, 0)
    return stretch(level, across, at, by, before=edge in ("left", "top"))


def stretch(level: Level, across: bool, at: int, by: int, *, before: bool = False) -> Level:
    """Repeat a column (`across`) or row `by` times, with goals and props, or remove `-by`, but never all."""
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
        new = place.get(tile[0 if across else 1])
        return None if new is None else (new, tile[1]) if across else (tile[0], new)

    rows = tuple("".join(row[x] for x in order) for row in level.map) if across else tuple(level.map[y] for y in order)
    objective = level.objective
    if objective:
        spread = [(new, x, y) for x, y in objective.goal for new, old in numbered if old == (x if across else y)]
        objective = replace(objective, goal=tuple((new, y) if across else (x, new) for new, x, y in spread))
    props = [
        Prop(prop.kind, (new, prop.at[1]) if across else (prop.at[0], new))
        for prop in level.decor.props
        for new, old in numbered
        if old == prop.at[0 if across else 1]
    ]
    return with_props(replace(_remap(level, rows, moved), objective=objective), props)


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

    def source(tile: Tile) -> Tile:
        return tile if offset(tile) >= 0 else _opposite(board, across, tile)

    rows = tuple(
        "".join(level.map[y][x] for x, y in (source((column, row)) for column in range(board.width)))
        for row in range(board.height)
    )
    kept = [fighter for fighter in level.fighters if offset(fighter.at) >= 0]
    copies = [
        replace(
            fighter,
            side=OTHER[fighter.side],
            at=_opposite(board, across, fighter.at),
            route=tuple(_opposite(board, across, tile) for tile in fighter.route),
        )
        for fighter in kept
        if offset(fighter.at)
    ]
    objective = level.objective
    if objective:
        goal = [tile for tile in objective.goal if offset(tile) >= 0]
        objective = replace(objective, goal=(*goal, *(_opposite(board, across, tile) for tile in goal if offset(tile))))
    props = [prop for prop in level.decor.props if offset(prop.at) >= 0]
    props += [Prop(prop.kind, _opposite(board, across, prop.at)) for prop in props]
    return with_props(replace(level, map=rows, fighters=(*kept, *copies), objective=objective), props)


def nearest_tile(board: Board, start: Tile, wanted: Callable[[Tile], bool]) -> Tile | None:
    """Breadth-first search from `start` for a wanted tile, trying orthogonal steps before diagonal ones."""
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
    """Move the level onto a new map. A fighter with no free tile stays put, and the checks report him."""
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
        route = tuple(to for tile in fighter.route if (to := free(tile)))
        fighters.append(replace(fighter, at=at or moved(fighter.at) or fighter.at, route=route))
    objective = level.objective
    if objective:
        objective = replace(objective, goal=tuple(to for tile in objective.goal if (to := free(tile))))
    props = [Prop(prop.kind, to) for prop in level.decor.props if (to := moved(prop.at))]
    return with_props(replace(level, map=rows, fighters=tuple(fighters), objective=objective), props)
