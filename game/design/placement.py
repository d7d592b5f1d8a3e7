"""Putting two bands on a map: a level's own, or one with nobody on it yet."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from heapq import heappop, heappush

from game.design.bands import band_of, check_sizes
from game.errors import AtBayError
from game.rules.board import Board
from game.rules.kit import Kit
from game.rules.level import OTHER, SIDES, Fighter, Level, Objective, Side
from game.rules.terrain import Tile

_EASTWARD: dict[Side, int] = {"red": 1, "blue": -1}
_COST_AHEAD = 3  # a step out before the front man counts as so many beside him


def regions(board: Board) -> list[set[Tile]]:
    """The parts of the floor between which there is no walk, largest first."""
    found = []
    unseen = set(board.floor())
    for start in board.floor():
        if start in unseen:
            unseen.remove(start)
            region = [start]
            # Water may lie on both sides of a diagonal step, so only those need the board's judgement.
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
    """The level with these bands for its own, which they follow man for man in tile, stance and (unless given) name.

    Any more gather beside and behind them. A side that has no fighters gathers at its end of the map, red's being the
    west, so a mirrored map gives mirrored places. The objective is kept, and fitted to the new bands.
    """
    check_sizes(len(red), len(blue))
    bands: dict[Side, Sequence[Kit]] = {"red": red, "blue": blue}
    posts = {side: first_of(level, side, len(bands[side])) for side in SIDES}
    _add_posts(level.board, posts, {side: len(band) for side, band in bands.items()})
    fighters = []
    for side in SIDES:
        given = (names or {}).get(side, ())
        for number, (post, kit) in enumerate(zip(posts[side], bands[side], strict=True)):
            fighters.append(replace(post, kit=kit, name=given[number] if number < len(given) else post.name))
    objective = _fit_objective(level, fighters)
    return replace(level, fighters=tuple(fighters), objective=objective)


def swap_bands(level: Level) -> Level:
    """Each band in the other's place. Colours, stances, the defender and the objective stay with the ground."""
    return place_bands(level, band_of(level, "blue"), band_of(level, "red"))


def first_of(level: Level, side: Side, count: int) -> list[Fighter]:
    """The first so many of a side, always with the one whom the other must slay."""
    own = [fighter for fighter in level.fighters if fighter.side == side]
    kept = own[:count]
    if level.slay_target and (target := level.roster[level.slay_target]) in own[count:]:
        kept[-1] = target
    return kept


def _add_posts(board: Board, posts: dict[Side, list[Fighter]], counts: dict[Side, int]) -> None:
    anchors = {side: [post.at for post in posts[side]] or [_end_of_map(board, side)] for side in SIDES}
    taken = {post.at for side in SIDES for post in posts[side]}
    free = {
        side: (tile for tile in _round_about(board, anchors[side], anchors[OTHER[side]], side) if tile not in taken)
        for side in SIDES
    }
    for number in range(max(counts.values())):
        for side in SIDES:
            if len(posts[side]) == number < counts[side]:
                if (tile := next(free[side], None)) is None:
                    raise AtBayError(f"the map has room for {number} {side} fighters, not {counts[side]}")
                taken.add(tile)
                stance = posts[side][-1].stance if posts[side] else "advance"
                posts[side].append(Fighter(side, tile, Kit(""), stance=stance))


def _end_of_map(board: Board, side: Side) -> Tile:
    parts = regions(board)
    if not parts:
        raise AtBayError("the map has no floor to stand on")
    east = _EASTWARD[side]
    edge = min(x * east for x, _ in parts[0])
    return min(parts[0], key=lambda at: (abs(at[0] * east - edge - 1), abs(2 * at[1] + 1 - board.height), at[1]))


def _round_about(board: Board, own: list[Tile], foes: list[Tile], side: Side) -> Iterator[Tile]:
    """Every tile that can be walked to from a side's own: the nearer first, and beside or behind before ahead."""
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


def _fit_objective(level: Level, fighters: list[Fighter]) -> Objective | None:
    """The objective for these fighters. One who is to be slain gets a name of his own, if he has none."""
    objective = level.objective
    if objective and objective.kind == "escape":
        return replace(objective, count=min(objective.count, sum(man.side == objective.side for man in fighters)))
    if objective and level.slay_target:
        place = [man.at for man in fighters].index(level.roster[level.slay_target].at)
        target = fighters[place]
        name = target.name or objective.target
        while any(man.name == name and man.side == target.side for man in fighters if man is not target):
            name += "*"
        fighters[place] = replace(target, name=name)
        return replace(objective, target=name)
    return objective
