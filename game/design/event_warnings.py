"""Design warnings about doors, groups and events."""

from collections.abc import Iterator, Sequence

from game.design.findings import Finding, fighters_text, region_numbers, tile_list, tiles_of
from game.rules.arms import arms_of
from game.rules.board import Board
from game.rules.doors import door_damage, door_use
from game.rules.level import OTHER, SIDES, DoorState, Fighter, Level, LevelEvent, Side
from game.rules.terrain import Terrain, Tile, is_straight_beside


def event_warnings(level: Level, fighters: list[Fighter]) -> Iterator[Finding]:
    """`fighters` are the valid ones."""
    never = _dead_events(level, fighters)
    for index, event in enumerate(level.events):
        name = f"Event {index + 1}"
        if cause := never.get(index):
            yield Finding("event-never-fires", f"{name} can never fire: {cause}.", _tiles_of(level, event))
        elif event.round == level.last_round and event.arrive:
            text = f"{name} brings '{event.arrive}' in as the last round ends, too late to fight."
            yield Finding("arrives-too-late", text, _tiles_of(level, event))
        elif event.enters and (there := _starting_on(level, fighters, event.enters.side, event.enters.tiles)):
            text = f"{name} can fire in the first round, since its tiles hold {fighters_text(there)}."
            yield Finding("event-fires-at-once", text, tiles_of(there))
        elif event.opened and (door := level.starting_doors.get(event.opened)) and door.open:
            text = f"{name} waits for the door at {list(door.at)}, which starts open: somebody must shut it first."
            yield Finding("door-starts-open", text, (door.at,))
    named = {event.stance.group for event in level.events if event.stance} | level.late_groups.keys()
    for group in dict.fromkeys(man.group for man in fighters if man.group and man.group not in named):
        text = f"No event names the group '{group}', so it starts on the board. To bring it in later, add an event."
        yield Finding("unused-group", text, tiles_of(man for man in fighters if man.group == group))


def door_warnings(level: Level, fighters: list[Fighter]) -> Iterator[Finding]:
    """Goals and foes that lie behind doors which a side cannot get through before the round limit."""
    for side in SIDES if level.starting_doors else ():
        band = [man for man in fighters if man.side == side]
        sealed = [tile for tile, door in level.starting_doors.items() if band and _is_sealed(level, door, band)]
        if not sealed:
            continue
        within = _reach(level.open_board.with_tiles(dict.fromkeys(sealed, Terrain.SHUT_DOOR)), band)
        beyond = _reach(level.open_board, band) - within
        near = tuple(door for door in sealed if any(is_straight_beside(door, tile) for tile in within)) or tuple(sealed)
        behind = f"behind a door that {side} cannot open or break in {level.last_round} rounds, at {tile_list(near)}"
        for objective in (each for each in level.objectives if each.side == side):
            target = level.roster.get(level.target_of(objective) or "")
            goal = (target.at,) if target else objective.goal
            if within.isdisjoint(goal) and not beyond.isdisjoint(goal):
                yield Finding("goal-behind-door", f"{side.capitalize()}'s goal is {behind}.", near + goal)
        must_rout = level.defender == OTHER[side] and all(each.side != side or each.bonus for each in level.objectives)
        if must_rout and (foes := [man for man in fighters if man.side != side and man.at in beyond]):
            text = f"{side.capitalize()} has to attack, but finds {fighters_text(foes)} {behind}."
            yield Finding("foes-behind-door", text, near + tiles_of(foes))


def _is_sealed(level: Level, door: DoorState, band: list[Fighter]) -> bool:
    """Whether no event opens it, and the band could not, even if it began in the first round."""
    if door.open or any(door.at in event.open for event in level.events):
        return False
    sides = [tile for tile in level.open_board.steps(door.at) if is_straight_beside(tile, door.at)]
    arms = [arms_of(level.rules, man.kit) for man in band]
    if sides and any(door_use(door, band[0].side, each) == "open" for each in arms):
        return False
    # One of its sides is the far one.
    strongest = sorted(map(door_damage, arms), reverse=True)[: max(1, len(sides) - 1) if sides else 0]
    return sum(strongest) * (level.last_round - 1) < door.strength


def _reach(board: Board, fighters: Sequence[Fighter]) -> set[Tile]:
    region = region_numbers(board)
    own = {region.get(man.at) for man in fighters}
    return {tile for tile, number in region.items() if number in own}


def _dead_events(level: Level, fighters: list[Fighter]) -> dict[int, str]:
    """The events that can never fire, by index, each with the reason. One that can may make way for others."""
    dead, groups, opened = dict.fromkeys(range(len(level.events)), ""), set[str](), set[Tile]()
    while dead:
        present = [man for man in fighters if man.group not in level.late_groups or man.group in groups]
        reach = {side: _reach(level.open_board, [man for man in present if man.side == side]) for side in SIDES}
        causes = {index: _why_never(level, level.events[index], present, reach, opened) for index in dead}
        dead = {index: cause for index, cause in causes.items() if cause}
        if len(dead) == len(causes):
            break
        for event in (level.events[index] for index in causes.keys() - dead.keys()):
            groups.add(event.arrive)
            opened.update(event.open)
    return dead


def _why_never(
    level: Level, event: LevelEvent, present: list[Fighter], reach: dict[Side, set[Tile]], opened: set[Tile]
) -> str | None:
    if event.round and event.round > level.last_round:
        return f"the battle ends with round {level.last_round}, before round {event.round}"
    if event.enters and reach[event.enters.side].isdisjoint(event.enters.tiles):
        return f"no {event.enters.side} fighter can walk to its tiles"
    if event.falls and level.named(event.falls) and all(man.name != event.falls for man in present):
        return f"{event.falls} never comes on to the board"
    if event.opened and event.opened not in opened and all(event.opened not in tiles for tiles in reach.values()):
        return f"nobody can walk to the door at {list(event.opened)}, and no event opens it"
    return None


def _starting_on(level: Level, fighters: list[Fighter], side: Side, tiles: tuple[Tile, ...]) -> list[Fighter]:
    return [man for man in fighters if man.side == side and man.at in tiles and man.group not in level.late_groups]


def _tiles_of(level: Level, event: LevelEvent) -> tuple[Tile, ...]:
    """Where it is set off, or else where its group arrives."""
    if event.enters or event.opened:
        return event.enters.tiles if event.enters else tuple(filter(None, [event.opened]))
    return tiles_of(man for man in level.fighters if event.arrive and man.group == event.arrive)
