"""What the editor's map shows of a scene: doors' strength, routes, groups, and each event's trigger and effects."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from statistics import fmean

from game.editor import references, scene_text
from game.editor.subjects import DoorAt, EventAt, GroupNamed, Subject, tiles_of
from game.rules.board import Board
from game.rules.level import MOST_WAYPOINTS, Fighter, Level, LevelEvent
from game.rules.steps import route
from game.rules.terrain import Tile
from game.ui.board import marks
from game.ui.board.palette import SIDE_COLOURS, with_alpha

Rgb = tuple[int, int, int]
_EVENT_COLOURS: tuple[Rgb, ...] = ((84, 226, 200), (255, 160, 60), (196, 236, 96), (255, 150, 214), (190, 170, 255))
_MOST_CAPTIONS = 8  # with more groups than this, only the chosen one is named


def event_colour(index: int) -> Rgb:
    return _EVENT_COLOURS[index % len(_EVENT_COLOURS)]


def scene_marks(level: Level, fighter: int | None, subject: Subject | None) -> list[marks.Mark]:
    """`fighter` and `subject` are what is chosen. While an event is, the others show only their triggers."""
    found = list(_door_marks(level))
    for index, each in enumerate(level.fighters):
        found += _route_marks(level.open_board, each, index == fighter) if each.route else ()
    for index, event in enumerate(level.events):
        found += _trigger_marks(level, index, event, subject == EventAt(index))
        if not isinstance(subject, EventAt) or subject.index == index:
            found += _effect_marks(level, event, event_colour(index), subject == EventAt(index))
    found += _group_marks(level, subject)
    if isinstance(subject, DoorAt | GroupNamed):
        found.append(marks.Outline(tiles_of(level, subject), marks.GOLD))
    return found


def _door_marks(level: Level) -> Iterator[marks.Mark]:
    for door in (door for door in level.doors if door.at in level.starting_doors):
        colour = SIDE_COLOURS[door.barred_by] if door.barred_by else marks.WHITE
        yield marks.Badge((door.at[0], door.at[1] - 0.5), str(door.strength), colour)


def _trigger_marks(level: Level, index: int, event: LevelEvent, chosen: bool) -> Iterator[marks.Mark]:
    colour = event_colour(index)
    if tiles := [tile for tile in references.trigger_tiles(level, event) if tile in level.board]:
        yield marks.Tint(tiles, with_alpha(colour, 150 if chosen else 95))
        yield marks.Outline(tiles, colour)
        x, y = min(tiles)
        yield marks.Badge((x - 0.3, y - 0.3), str(index + 1), colour)


def _effect_marks(level: Level, event: LevelEvent, colour: Rgb, chosen: bool) -> Iterator[marks.Mark]:
    """An arrow from the trigger to each group and each set of doors that the event acts on."""
    trigger = references.trigger_tiles(level, event)
    groups = dict.fromkeys((event.arrive, event.stance.group if event.stance else ""))
    acted_on = [[fighter.at for fighter in references.members(level, group)] for group in groups]
    for tiles, verb in (*((each, "") for each in acted_on), (event.open, "opens"), (event.shut, "shuts")):
        if not (shown := [tile for tile in tiles if tile in level.board]):
            continue
        yield marks.Outline(shown, colour)
        if verb and (chosen or not trigger):  # otherwise the arrow is enough, and leaves the door in sight
            when = f"{verb} after round {event.round}" if event.round else verb
            yield marks.Badge((shown[0][0], shown[0][1] + 0.45), when, colour)
        if start := [tile for tile in trigger if tile in level.board]:
            end = _nearest(shown, start)
            yield marks.Arrow(_nearest(start, [end]), end, colour)


def _nearest(tiles: Sequence[Tile], to: Sequence[Tile]) -> Tile:
    across, down = fmean(x for x, _ in to), fmean(y for _, y in to)
    return min(tiles, key=lambda tile: (tile[0] - across) ** 2 + (tile[1] - down) ** 2)


def _group_marks(level: Level, subject: Subject | None) -> Iterator[marks.Mark]:
    groups = references.groups_of(level)
    for group in (each for each in groups if len(groups) <= _MOST_CAPTIONS or subject == GroupNamed(each)):
        if tiles := [each.at for each in references.members(level, group) if each.at in level.board]:
            bringer = next((index for index, event in enumerate(level.events) if event.arrive == group), None)
            colour = marks.WHITE if bringer is None else event_colour(bringer)
            start = "" if bringer is None else f": {scene_text.start_text(level, group)}"
            yield marks.Pill(_nearest(tiles, tiles), scene_text.short(group) + start, colour)


@lru_cache(maxsize=256)
def _route_marks(board: Board, fighter: Fighter, chosen: bool) -> list[marks.Mark]:
    """His route as he would walk it, faint unless he is the chosen fighter. Faulty waypoints are left out."""
    path, numbers = [fighter.at], []
    for number, waypoint in enumerate(fighter.route[:MOST_WAYPOINTS], 1):
        if board.is_floor(path[-1]) and (leg := route(board, path[-1], waypoint)) is not None:
            path += leg
            numbers.append(marks.Badge(waypoint, str(number), marks.GOLD))
    walk = marks.Path(fighter.at, tuple(path[1:]), faint=not chosen, colour=SIDE_COLOURS[fighter.side])
    return [walk, *(numbers if chosen else ())] if path[1:] else []
