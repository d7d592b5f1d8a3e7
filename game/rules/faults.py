"""Checks that a level can be fought."""

from collections.abc import Iterator
from dataclasses import dataclass

from game.rules.board import Board
from game.rules.decor import suited_terrain
from game.rules.kit import kit_faults
from game.rules.level import OTHER, SIDES, Level, Objective
from game.rules.ruleset import SPEED_DICE
from game.rules.terrain import Terrain, Tile

_TERRAIN = frozenset(Terrain)


@dataclass(frozen=True, slots=True)
class Fault:
    place: tuple[str | int, ...]  # the path of keys in the level file, such as ("fighters", 2, "at")
    cause: str
    tile: Tile | None = None

    def __str__(self) -> str:
        return f"{' '.join(str(key + 1 if isinstance(key, int) else key) for key in self.place)}: {self.cause}"


def level_faults(level: Level) -> list[Fault]:
    if not level.map or not level.map[0]:
        return [Fault(("map",), "the map is empty")]
    if any(len(row) != len(level.map[0]) or not _TERRAIN.issuperset(row) for row in level.map):
        return [Fault(("map",), f"rows must be of one length and hold only {' '.join(Terrain)}")]
    faults = list(_fighter_faults(level))
    if level.round_limit is not None and level.round_limit < 1:
        faults.append(Fault(("round_limit",), f"the round limit must be 1 or more, not {level.round_limit}"))
    if (die := level.rules.options.speed_die) not in SPEED_DICE:
        faults.append(Fault(("rules", "speed_die"), f"the Speed die has 10 or 12 sides, not {die}"))
    if level.objective:
        faults.extend(_objective_faults(level, level.objective))
    return faults + list(_prop_faults(level))


def _prop_faults(level: Level) -> Iterator[Fault]:
    board, first = level.board, dict[Tile, str]()
    for prop in level.decor.props:
        place, tile = ("props", prop.kind), f"tile {list(prop.at)}"
        if prop.at not in board:
            yield Fault(place, f"{tile} is off the map, which is {board.width} by {board.height}", prop.at)
        elif not prop.suits(board):
            terrain = Terrain(level.map[prop.at[1]][prop.at[0]]).name.lower()
            yield Fault(place, f"this is a look for {suited_terrain(prop.kind)}, but {tile} is {terrain}", prop.at)
        elif (other := first.setdefault(prop.at, prop.kind)) != prop.kind:
            yield Fault(place, f"{tile} is listed under {other} too", prop.at)


def _fighter_faults(level: Level) -> Iterator[Fault]:
    taken: dict[Tile, int] = {}
    for index, fighter in enumerate(level.fighters):
        if cause := _why_nobody_stands(level.board, fighter.at):
            yield Fault(("fighters", index, "at"), cause, fighter.at)
        elif (first := taken.setdefault(fighter.at, index)) != index:
            cause = f"fighter {first + 1} already stands on tile {list(fighter.at)}"
            yield Fault(("fighters", index, "at"), cause, fighter.at)
        for tile in fighter.route:
            if cause := _why_nobody_stands(level.board, tile):
                yield Fault(("fighters", index, "route"), cause, tile)
        for key, cause in kit_faults(level.rules, fighter.kit):
            yield Fault(("fighters", index, key), cause, fighter.at)
    for side in SIDES:
        if all(fighter.side != side for fighter in level.fighters):
            yield Fault(("fighters",), f"{side} has no fighters")


def _objective_faults(level: Level, objective: Objective) -> Iterator[Fault]:
    if objective.kind == "slay":
        foe = OTHER[objective.side]
        named = sum(fighter.side == foe and fighter.name == objective.target for fighter in level.fighters)
        if not objective.target:
            yield Fault(("objective", "target"), f"slay needs a target: the name of a {foe} fighter")
        elif named != 1:
            who = f"{named} {foe} fighters are" if named else f"no {foe} fighter is"
            yield Fault(("objective", "target"), f"{who} named '{objective.target}'")
        return
    if not objective.goal:
        yield Fault(("objective", "goal"), f"{objective.kind} needs at least one goal tile")
    for tile in objective.goal:
        if cause := _why_nobody_stands(level.board, tile):
            yield Fault(("objective", "goal"), cause, tile)
    band = sum(fighter.side == objective.side for fighter in level.fighters)
    if objective.kind == "hold" and objective.rounds < 1:
        yield Fault(("objective", "rounds"), f"rounds must be 1 or more, not {objective.rounds}")
    if objective.kind == "escape" and not 1 <= objective.count <= max(band, 1):
        cause = f"count must be from 1 to {objective.side}'s {band} fighters, not {objective.count}"
        yield Fault(("objective", "count"), cause)


def _why_nobody_stands(board: Board, tile: Tile) -> str | None:
    terrain = board.terrain(tile)
    if terrain is None:
        return f"tile {list(tile)} is off the map, which runs from [0, 0] to [{board.width - 1}, {board.height - 1}]"
    if not board.is_floor(tile):
        what = "water" if terrain is Terrain.WATER else f"a {terrain.name.lower()}"
        return f"nobody can stand on tile {list(tile)}: it is {what}"
    return None
