"""Moves everything that has a place in a level on to a changed map."""

from collections import deque
from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import replace

from game.editor.references import with_events
from game.rules.board import Board
from game.rules.decor import Prop
from game.rules.level import Fighter, Level, LevelEvent
from game.rules.terrain import DOORS, Tile

Images = Callable[[Tile], Sequence[Tile]]
"""The places that a tile of the old map has on the new one: none if it was removed, and several if it was repeated."""
Suits = Callable[[Level, Tile], bool]


def is_door(level: Level, tile: Tile) -> bool:
    return tile in level.board and level.map[tile[1]][tile[0]] in DOORS


def is_walkable(level: Level, tile: Tile) -> bool:
    """Whether a fighter can get on to it, if need be by opening it."""
    return level.board.is_floor(tile) or is_door(level, tile)


def relocate(level: Level, rows: tuple[str, ...], images: Images) -> Level:
    """The level on the map `rows`, with its fighters, routes, goals, doors, props and events' tiles moved.

    Whatever its tile no longer suits is dropped, except for what the checks should report: a thing that was misplaced
    already, a fighter with no free tile near, and the door that an event waits for.
    A fighter, a waypoint and an awaited door go to the first image of their tile; the rest go to every image.
    """
    new = Level(rows)

    def spread(tiles: Iterable[Tile], suits: Suits) -> tuple[Tile, ...]:
        return tuple(to for tile in tiles for to in images(tile) if suits(new, to) or not suits(level, tile))

    def moved_event(event: LevelEvent) -> LevelEvent:
        return replace(
            event,
            enters=event.enters and replace(event.enters, tiles=spread(event.enters.tiles, is_walkable)),
            opened=event.opened and next(iter(images(event.opened)), None),
            open=spread(event.open, is_door),
            shut=spread(event.shut, is_door),
        )

    fighters = tuple(
        replace(fighter, at=at, route=tuple(to for tile in fighter.route for to in spread([tile], is_walkable)[:1]))
        for fighter, at in zip(level.fighters, _places(level, new.board, images), strict=True)
    )
    doors = tuple(replace(door, at=to) for door in level.doors for to in spread([door.at], is_door))
    objectives = (replace(each, goal=spread(each.goal, is_walkable)) for each in level.objectives)
    props = [Prop(prop.kind, to) for prop in level.decor.props for to in images(prop.at)]
    moved = replace(level, map=rows, fighters=fighters, doors=doors).with_objectives(*objectives)
    return with_props(with_events(moved, map(moved_event, level.events)), props)


def with_props(level: Level, props: Iterable[Prop]) -> Level:
    """The level with just those of these props that suit its map."""
    suited = {prop for prop in props if prop.suits(level.board)}
    return replace(level, decor=replace(level.decor, props=tuple(sorted(suited))))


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


def _places(level: Level, new: Board, images: Images) -> list[Tile]:
    """Each fighter's tile on the new map. One who has lost his floor steps to the nearest free tile."""

    def free(tile: Tile, taken: Container[Tile] = ()) -> Tile | None:
        return next((to for to in images(tile)[:1] if new.is_floor(to) and to not in taken), None)

    def step_aside(fighter: Fighter) -> Tile:
        if level.board.is_floor(fighter.at):
            nearest = nearest_tile(level.board, fighter.at, lambda tile: free(tile, taken) is not None)
            if to := nearest and free(nearest):
                taken.add(to)
                return to
        return next(iter(images(fighter.at)), fighter.at)

    taken = {to for fighter in level.fighters if (to := free(fighter.at))}
    return [free(fighter.at) or step_aside(fighter) for fighter in level.fighters]
