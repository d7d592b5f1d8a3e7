"""Checks that a level can be fought."""

from collections.abc import Iterator
from dataclasses import dataclass

from game.rules.board import Board
from game.rules.decor import suited_terrain
from game.rules.kit import MOST_HEALTH, kit_faults
from game.rules.level import CONDITIONS, EFFECTS, MOST_WAYPOINTS, OTHER, SIDES, Fighter, Level, LevelEvent, Objective
from game.rules.ruleset import SPEED_DICE
from game.rules.terrain import DOORS, Terrain, Tile
from game.rules.walks import NO_WALK

MOST_DOORS = 400
MOST_EVENTS = 100
MOST_OBJECTIVES = 8
MOST_MESSAGE = 400  # characters
MOST_STRENGTH = MOST_HEALTH
_TERRAIN = frozenset(Terrain)
Place = tuple[str | int, ...]


@dataclass(frozen=True, slots=True)
class Fault:
    place: Place  # the path of keys in the level file, such as ("fighters", 2, "at")
    cause: str
    tile: Tile | None = None
    unknown: str = ""  # a name that means nothing in this level
    known: tuple[str, ...] = ()  # the names that it could have been

    def __str__(self) -> str:
        return f"{' '.join(str(key + 1 if isinstance(key, int) else key) for key in self.place)}: {self.cause}"


def level_faults(level: Level) -> list[Fault]:
    if not level.map or not level.map[0]:
        return [Fault(("map",), "the map is empty")]
    if any(len(row) != len(level.map[0]) or not _TERRAIN.issuperset(row) for row in level.map):
        return [Fault(("map",), f"rows must be of one length and hold only {' '.join(Terrain)}")]
    if faults := list(_limit_faults(level)):
        return faults
    faults = [*_fighter_faults(level), *_door_faults(level)]
    if level.round_limit is not None and level.round_limit < 1:
        faults.append(Fault(("round_limit",), f"the round limit must be 1 or more, not {level.round_limit}"))
    if (die := level.rules.options.speed_die) not in SPEED_DICE:
        faults.append(Fault(("rules", "speed_die"), f"the Speed die has 10 or 12 sides, not {die}"))
    for index, objective in enumerate(level.objectives):
        place: Place = ("objectives", index) if level.more_objectives else ("objective",)
        faults.extend(_objective_faults(level, objective, place))
    for index, event in enumerate(level.events):
        faults.extend(_event_faults(level, event, ("events", index)))
    return faults + list(_prop_faults(level))


def _limit_faults(level: Level) -> Iterator[Fault]:
    doors = sum(row.count(door) for row in level.map for door in DOORS)
    for place, what, count, most in (
        (("map",), "doors", doors, MOST_DOORS),
        (("doors", MOST_DOORS), "[[doors]]", len(level.doors), MOST_DOORS),
        (("events", MOST_EVENTS), "events", len(level.events), MOST_EVENTS),
        (("objectives",), "objectives", len(level.objectives), MOST_OBJECTIVES),
    ):
        if count > most:
            yield Fault(place, f"the level has {count} {what}, and the limit is {most}")
    if level.more_objectives and not level.objective:
        yield Fault(("objectives",), "the first objective is missing")


def _prop_faults(level: Level) -> Iterator[Fault]:
    board, first = level.board, dict[Tile, str]()
    for prop in level.decor.props:
        place, tile = ("props", prop.kind), f"tile {list(prop.at)}"
        if prop.at not in board:
            yield Fault(place, f"{tile} is off the map, which is {board.width} by {board.height}", prop.at)
        elif not prop.suits(board):
            terrain = Terrain(level.map[prop.at[1]][prop.at[0]]).noun
            yield Fault(place, f"this is a look for {suited_terrain(prop.kind)}, but {tile} is {terrain}", prop.at)
        elif (other := first.setdefault(prop.at, prop.kind)) != prop.kind:
            yield Fault(place, f"{tile} is listed under {other} too", prop.at)


def _fighter_faults(level: Level) -> Iterator[Fault]:
    taken: dict[Tile, int] = {}
    for index, fighter in enumerate(level.fighters):
        if cause := _why_nobody_stands(level.board, fighter.at):
            yield Fault(("fighters", index, "at"), cause, fighter.at)
        elif fighter.group not in level.late_groups and (first := taken.setdefault(fighter.at, index)) != index:
            cause = f"fighter {first + 1} already stands on tile {list(fighter.at)}"
            yield Fault(("fighters", index, "at"), cause, fighter.at)
        for cause, tile in _route_faults(level.open_board, fighter):
            yield Fault(("fighters", index, "route"), cause, tile)
        for key, cause in kit_faults(level.rules, fighter.kit):
            yield Fault(("fighters", index, key), cause, fighter.at)
    for side in SIDES:
        if all(fighter.side != side for fighter in level.fighters):
            yield Fault(("fighters",), f"{side} has no fighters")
        elif all(fighter.side != side or level.is_hidden(fighter) for fighter in level.fighters):
            yield Fault(("fighters",), f"{side} is routed at once: it has nobody on the board or due by a round")
    if level.late_groups:
        room = sum(row.count(Terrain.OUTDOORS) + row.count(Terrain.INDOORS) for row in level.map)
        if room < len(level.fighters):
            yield Fault(("fighters",), f"the map has floor for only {room} of the {len(level.fighters)} fighters")


def _route_faults(board: Board, fighter: Fighter) -> Iterator[tuple[str, Tile]]:
    if len(fighter.route) > MOST_WAYPOINTS:
        yield f"a route has at most {MOST_WAYPOINTS} waypoints, not {len(fighter.route)}", fighter.at
        return
    for tile in fighter.route:
        if cause := _why_nobody_stands(board, tile):
            yield cause, tile
        elif board.is_floor(fighter.at) and board.walk(tile, fighter.at) == NO_WALK:
            yield f"he cannot walk from tile {list(fighter.at)} to waypoint {list(tile)}", tile


def _door_faults(level: Level) -> Iterator[Fault]:
    listed: dict[Tile, int] = {}
    for index, door in enumerate(level.doors):
        if cause := _why_no_door(level.board, door.at):
            yield Fault(("doors", index, "at"), cause, door.at)
        elif (first := listed.setdefault(door.at, index)) != index:
            yield Fault(("doors", index, "at"), f"door {first + 1} is already at {list(door.at)}", door.at)
        if not 1 <= door.strength <= MOST_STRENGTH:
            cause = f"strength must be from 1 to {MOST_STRENGTH}, not {door.strength}"
            yield Fault(("doors", index, "strength"), cause, door.at)


def _event_faults(level: Level, event: LevelEvent, place: Place) -> Iterator[Fault]:
    conditions = [key for key in CONDITIONS if getattr(event, key) is not None]
    if not conditions:
        yield Fault(place, f"an event needs one of {', '.join(CONDITIONS[:-1])} or {CONDITIONS[-1]}, to say when")
    elif len(conditions) > 1:
        yield Fault((*place, conditions[1]), f"an event has one condition, and this has {' and '.join(conditions)}")
    if not any(getattr(event, key) for key in EFFECTS):
        effects = "a message, a group to arrive, a door to open or shut, or a stance"
        yield Fault(place, f"the event does nothing: give it {effects}")
    if event.round is not None and event.round < 1:
        yield Fault((*place, "round"), f"the round must be 1 or more, not {event.round}")
    if event.enters:
        yield from _tile_faults(
            level,
            event.enters.tiles,
            (*place, "enters", "tiles"),
            "the event needs at least one tile that a side enters",
        )
    if event.falls is not None:
        yield from _name_faults([man.name for man in level.fighters], event.falls, (*place, "falls"), "fighter")
    for key, tiles in (("opened", [event.opened] if event.opened else []), ("open", event.open), ("shut", event.shut)):
        yield from (Fault((*place, key), cause, tile) for tile in tiles if (cause := _why_no_door(level.board, tile)))
    for tile in sorted(set(event.open).intersection(event.shut)):
        yield Fault((*place, "shut"), f"the event both opens and shuts the door at {list(tile)}", tile)
    if len(event.message) > MOST_MESSAGE:
        yield Fault((*place, "message"), f"it has {len(event.message)} characters, and the limit is {MOST_MESSAGE}")
    groups = tuple(dict.fromkeys(man.group for man in level.fighters if man.group))
    named = {
        (*place, "arrive"): event.arrive or None,
        (*place, "stance", "group"): event.stance.group if event.stance else None,
    }
    for where, group in named.items():
        if group is not None and group not in groups:
            yield Fault(where, f"no fighter is in the group '{group[:80]}'", unknown=group, known=groups)


def _name_faults(names: list[str], name: str, place: Place, who: str) -> Iterator[Fault]:
    """The name must be one fighter's."""
    if not name or name not in names:
        yield Fault(place, f"no {who} is named '{name[:80]}'", unknown=name, known=tuple(filter(None, names)))
    elif (count := names.count(name)) > 1:
        yield Fault(place, f"{count} {who}s are named '{name[:80]}'")


def _tile_faults(level: Level, tiles: tuple[Tile, ...], place: Place, if_none: str) -> Iterator[Fault]:
    """Tiles that a fighter is to get to, which may be doors."""
    if not tiles:
        yield Fault(place, if_none)
    yield from (Fault(place, cause, tile) for tile in tiles if (cause := _why_nobody_stands(level.open_board, tile)))


def _objective_faults(level: Level, objective: Objective, place: Place) -> Iterator[Fault]:
    if objective.kind == "slay":
        foe = OTHER[objective.side]
        if objective.target:
            names = [fighter.name for fighter in level.fighters if fighter.side == foe]
            yield from _name_faults(names, objective.target, (*place, "target"), f"{foe} fighter")
        else:
            yield Fault((*place, "target"), f"slay needs a target: the name of a {foe} fighter")
        return
    yield from _tile_faults(level, objective.goal, (*place, "goal"), f"{objective.kind} needs at least one goal tile")
    band = sum(fighter.side == objective.side for fighter in level.fighters)
    if objective.kind == "hold" and objective.rounds < 1:
        yield Fault((*place, "rounds"), f"rounds must be 1 or more, not {objective.rounds}")
    if objective.kind == "escape" and not 1 <= objective.count <= max(band, 1):
        cause = f"count must be from 1 to {objective.side}'s {band} fighters, not {objective.count}"
        yield Fault((*place, "count"), cause)


def _why_nobody_stands(board: Board, tile: Tile) -> str | None:
    if tile not in board:
        return _off_the_map(board, tile)
    return None if board.is_floor(tile) else f"nobody can stand on tile {list(tile)}: it is {_what_is(board, tile)}"


def _why_no_door(board: Board, tile: Tile) -> str | None:
    if tile not in board:
        return _off_the_map(board, tile)
    if board.terrain(tile) in DOORS:
        return None
    return f"tile {list(tile)} is {_what_is(board, tile)}, not a door: draw one on the map with + or /"


def _off_the_map(board: Board, tile: Tile) -> str:
    return f"tile {list(tile)} is off the map, which runs from [0, 0] to [{board.width - 1}, {board.height - 1}]"


def _what_is(board: Board, tile: Tile) -> str:
    terrain = Terrain(board.rows[tile[1]][tile[0]])
    return "floor" if board.is_floor(tile) else "water" if terrain is Terrain.WATER else f"a {terrain.noun}"
