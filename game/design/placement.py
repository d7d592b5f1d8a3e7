"""Placing two bands on a map, with or without fighters already on it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from heapq import heappop, heappush

from game.design.bands import band_of, check_sizes
from game.errors import AtBayError
from game.rules.board import Board
from game.rules.kit import Kit
from game.rules.level import EFFECTS, OTHER, SIDES, Fighter, Level, LevelEvent, Objective, Side, Temper
from game.rules.terrain import Tile

_EASTWARD: dict[Side, int] = {"red": 1, "blue": -1}
_COST_AHEAD = 3  # the cost of a step ahead of the front fighter; any other step costs 1


def regions(board: Board) -> list[set[Tile]]:
    """The connected regions of the floor, largest first."""
    found = []
    unseen = set(board.floor())
    for start in board.floor():
        if start in unseen:
            unseen.remove(start)
            region = [start]
            # Water may lie on both sides of a diagonal step, so only diagonals need the corner check.
            for x, y in region:
                for dx, dy in ((1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)):
                    if (to := (x + dx, y + dy)) in unseen and not (dx and dy and board.cuts_corner((x, y), to)):
                        unseen.remove(to)
                        region.append(to)
            found.append(set(region))
    return sorted(found, key=len, reverse=True)


def place_bands(
    level: Level, red: Sequence[Kit], blue: Sequence[Kit], names: Mapping[Side, Sequence[str]] | None = None
) -> Level:
    """The level with these bands. Each fighter takes the tile, stance, temper and (unless given) name of another.

    Extra fighters are placed beside and behind. A side with no fighters starts at its end of the map (red west, blue
    east), so a mirrored map gives mirrored positions. Objectives and events are kept, and adjusted to the new bands.
    """
    check_sizes(len(red), len(blue))
    bands: dict[Side, Sequence[Kit]] = {"red": red, "blue": blue}
    placed = {side: first_fighters(level, side, len(bands[side])) for side in SIDES}
    _add_fighters(level.board, placed, {side: len(band) for side, band in bands.items()})
    before, fighters = [*placed["red"], *placed["blue"]], []
    for side in SIDES:
        given = (names or {}).get(side, ())
        for number, (fighter, kit) in enumerate(zip(placed[side], bands[side], strict=True)):
            fighters.append(replace(fighter, kit=kit, name=given[number] if number < len(given) else fighter.name))
    renamed = _keep_names_apart(level, before, fighters)
    objectives = [_fit_objective(objective, fighters, renamed) for objective in level.objectives]
    events = tuple(filter(None, (_fit_event(event, fighters, renamed) for event in level.events)))
    return replace(level, fighters=tuple(fighters), events=events).with_objectives(*objectives)


def swap_bands(level: Level) -> Level:
    """Exchange the bands' kits and tempers. Positions, stances, the defender and the objective stay with a colour."""
    tempers = {side: [man.temper for man in level.fighters if man.side != side] for side in SIDES}
    return with_tempers(place_bands(level, band_of(level, "blue"), band_of(level, "red")), tempers)


def with_tempers(level: Level, tempers: Mapping[Side, Sequence[Temper | None]]) -> Level:
    """`tempers` has one for each fighter of each side, in the level's order."""
    left = {side: iter(tempers[side]) for side in SIDES}
    return replace(level, fighters=tuple(replace(man, temper=next(left[man.side])) for man in level.fighters))


def first_fighters(level: Level, side: Side, count: int) -> list[Fighter]:
    """The first `count` fighters of a side, always including the targets of slay objectives."""
    own = [fighter for fighter in level.fighters if fighter.side == side]
    kept, targets = own[:count], [level.roster.get(level.target_of(each) or "") for each in level.objectives]
    places = [place for place, fighter in enumerate(kept) if fighter not in targets]
    for place, target in zip(reversed(places), (man for man in own[count:] if man in targets), strict=False):
        kept[place] = target
    return kept


def _add_fighters(board: Board, placed: dict[Side, list[Fighter]], counts: dict[Side, int]) -> None:
    """Extend each side's list to its count with placeholder fighters, the sides taking tiles in turn."""
    anchors = {side: [fighter.at for fighter in placed[side]] or [_start_tile(board, side)] for side in SIDES}
    taken = {fighter.at for side in SIDES for fighter in placed[side]}
    free = {
        side: (tile for tile in _tiles_near(board, anchors[side], anchors[OTHER[side]], side) if tile not in taken)
        for side in SIDES
    }
    for number in range(max(counts.values())):
        for side in SIDES:
            if len(placed[side]) == number < counts[side]:
                if (tile := next(free[side], None)) is None:
                    raise AtBayError(f"the map has room for {number} {side} fighters, not {counts[side]}")
                taken.add(tile)
                last = placed[side][-1] if placed[side] else Fighter(side, tile, Kit(""))
                placed[side].append(Fighter(side, tile, Kit(""), stance=last.stance, route=last.route))


def _start_tile(board: Board, side: Side) -> Tile:
    parts = regions(board)
    if not parts:
        raise AtBayError("the map has no floor to stand on")
    east = _EASTWARD[side]
    edge = min(x * east for x, _ in parts[0])
    return min(parts[0], key=lambda at: (abs(at[0] * east - edge - 1), abs(2 * at[1] + 1 - board.height), at[1]))


def _tiles_near(board: Board, own: list[Tile], foes: list[Tile], side: Side) -> Iterator[Tile]:
    """Every tile reachable from a side's tiles: nearest first, preferring beside or behind to ahead."""
    to_foe = board.walks_to(*foes)
    front = min(to_foe[tile] for tile in own)
    seen = {*own, *foes}
    frontier = [(0, 0, 0, 0, 0, tile) for tile in sorted(own)]
    while frontier:
        cost, *_, tile = heappop(frontier)
        yield tile
        for step in set(board.steps(tile)) - seen:
            seen.add(step)
            behind = to_foe[step] - front
            ties = abs(behind), abs(step[1] - own[0][1]), step[1], step[0] * _EASTWARD[side]
            heappush(frontier, (cost + (_COST_AHEAD if behind < 0 else 1), *ties, step))


def _keep_names_apart(level: Level, before: list[Fighter], fighters: list[Fighter]) -> dict[tuple[Side, str], str]:
    """The new name of each fighter whom an objective or an event names. It is made unique, in `fighters` too."""
    falls = {event.falls for event in level.events if event.falls}
    targets = {(OTHER[each.side], each.target) for each in level.objectives if each.kind == "slay"}
    renamed = {}
    for place, old in enumerate(before):
        if old.name in falls or (old.side, old.name) in targets:
            others = fighters[:place] + fighters[place + 1 :]
            taken = {other.name for other in others if old.name in falls or other.side == old.side}
            name = fighters[place].name or old.name
            while name in taken:
                name += "*"
            fighters[place] = replace(fighters[place], name=name)
            renamed[old.side, old.name] = name
    return renamed


def _fit_objective(objective: Objective, fighters: list[Fighter], renamed: dict[tuple[Side, str], str]) -> Objective:
    if objective.kind == "escape":
        band_size = sum(fighter.side == objective.side for fighter in fighters)
        return replace(objective, count=min(objective.count, band_size))
    return replace(objective, target=renamed.get((OTHER[objective.side], objective.target), objective.target))


def _fit_event(event: LevelEvent, fighters: list[Fighter], renamed: dict[tuple[Side, str], str]) -> LevelEvent | None:
    """Without what concerns fighters who are left out. None if that leaves it no condition, or no effect."""
    groups = {fighter.group for fighter in fighters}
    fitted = replace(
        event,
        falls=next((new for (_, old), new in renamed.items() if old == event.falls), None),
        arrive=event.arrive if event.arrive in groups else "",
        stance=event.stance if event.stance and event.stance.group in groups else None,
    )
    has_condition = fitted.falls or not event.falls
    return fitted if has_condition and any(getattr(fitted, effect) for effect in EFFECTS) else None
