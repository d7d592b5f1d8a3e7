"""Explanations: why a tile has its ground, and what in a level will not work as a newcomer expects."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import groupby

from game.design.findings import (
    Finding,
    fighters_text,
    penalty_text,
    region_numbers,
    suits_range,
    tile_list,
    tiles_of,
    valid_fighters,
    weapons_of,
)
from game.design.map_builder import block
from game.rules.board import Board
from game.rules.ground import GROUNDS, LONGEST_RANGE, Ground
from game.rules.level import LEAST_ROUND_LIMIT, ROUNDS_PER_FIGHTER, SIDES, Fighter, Level
from game.rules.ruleset import LATEST_EDITION
from game.rules.terrain import FLOORS, Terrain, Tile
from game.rules.walks import NO_WALK
from game.text.editions import edition_name
from game.text.numbers import listed, noun_for

_MIN_PASSAGE_LENGTH = 3  # tiles long; anything shorter is a doorway
_DETOUR = 8  # steps
_CROWD = 4  # fighters on each side, from which one gap leaves most of them idle


def ground_rows(board: Board) -> list[str]:
    """`T`, `R` or `O` for each tile, and `#` where nobody can stand."""
    letters = {ground: ground[0].upper() for ground in GROUNDS}
    floors = "".join(FLOORS)
    return [
        "".join(letters[ground] if ground and char in floors else "#" for char, ground in zip(*row, strict=True))
        for row in zip(board.rows, board.grounds, strict=True)
    ]


def why_ground(board: Board, tile: Tile) -> str:
    """A sentence or two on a tile's ground and its cause."""
    terrain, ground = board.terrain(tile), board.ground(tile)
    if terrain is None:
        return "Beyond the map's edge, which stops feet but never a swing."
    name = terrain.noun
    if ground is None:
        return f"A {name} is a barrier: it stops feet and lines, and gets in the way of a swing."
    if not board.is_floor(tile):
        return f"{name.capitalize()} stops feet only. A weapon reaches across it as over {ground.capitalize()} ground."
    x, y = tile
    around = [board.terrain(at) for at in block(x - 1, y - 1, 3, 3) if board.is_barrier(at)]
    barriers = " and ".join(sorted({noun_for(around.count(each), each.noun) for each in around if each}))
    if ground is Ground.TIGHT:
        return f"Tight: the {barriers} round it leave no free 2×2 square to swing in. Fights here are at 1 tile."
    if ground is Ground.OPEN:
        return "Open: outdoors, with no barrier on the 8 tiles round it. Fights here reach 4 tiles."
    cause = "it is indoors, however large the room" if terrain is Terrain.INDOORS else f"it is next to the {barriers}"
    return f"Restricted: {cause}. Fights here reach 2 tiles."


def design_notes(level: Level) -> list[Finding]:
    """The notes that apply to this level, which may be a draft with faults."""
    fighters = valid_fighters(level)
    if fighters is None:
        return []
    found = [*_edition_notes(level), *_passage_notes(level, fighters)]
    if level.rules.options.ranges:
        found += _cramped_position_notes(level, fighters)
    found += _single_gap_notes(level, fighters)
    if level.defender and level.round_limit is None:
        text = (
            f"With no round limit, {level.defender} must last {level.last_round} rounds: {ROUNDS_PER_FIGHTER} for each "
            f"fighter, and at least {LEAST_ROUND_LIMIT}. A simulation’s curve shows what a lower limit gives."
        )
        found.append(Finding("default-limit", text))
    return found


def _edition_notes(level: Level) -> Iterator[Finding]:
    if level.rules.edition != LATEST_EDITION:
        text = (
            f"This level keeps the rules of the {edition_name(level.rules.edition)}, so it plays as it was tuned. "
            f"To move it on to the {edition_name(LATEST_EDITION)}, where a right guess counts for more, use the "
            f"editor or write edition = {LATEST_EDITION} under [rules]; then test its balance again."
        )
        yield Finding("older-edition", text)


def _straight_stretches(board: Board, pattern: str) -> Iterator[list[list[Tile]]]:
    """Each horizontal or vertical stretch whose cross-sections all match `pattern`, as a list of cross-sections."""
    for transposed, lines in ((False, board.rows), (True, map("".join, zip(*board.rows, strict=True)))):
        spans = defaultdict(list)
        for along, line in enumerate(lines):
            for match in re.finditer(pattern, line):
                spans[match.span()].append(along)
        for span, places in spans.items():
            for _, run in groupby(enumerate(places), lambda pair: pair[1] - pair[0]):
                yield [[(along, at) if transposed else (at, along) for at in range(*span)] for _, along in run]


def _passage_notes(level: Level, fighters: list[Fighter]) -> Iterator[Finding]:
    board, region = level.board, region_numbers(level.board)
    in_play = {region[fighter.at] for fighter in fighters} or set(region.values())
    is_used = _on_the_way(level, fighters)

    def tiles(pattern: str, *, long: bool, ground: Ground) -> tuple[Tile, ...]:
        stretches = (each for each in _straight_stretches(board, pattern) if (len(each) >= _MIN_PASSAGE_LENGTH) == long)
        every = {
            tile
            for stretch in stretches
            if any(is_used(section[0]) for section in stretch)
            for section in stretch
            for tile in section
        }
        return tuple(sorted(at for at in every if region[at] in in_play and board.grounds[at[1]][at[0]] is ground))

    ranges = level.rules.options.ranges
    has_second_rank = not fighters or any(sum(fighter.side == side for fighter in fighters) > 1 for side in SIDES)
    if ranges and (found := tiles(r"(?<=#),{2,3}(?=#)", long=True, ground=Ground.RESTRICTED)):
        text = (
            "Indoors, widths 2 and 3 have the same ground: both are Restricted, with fights at up to 2 tiles. "
            f"The third tile changes only how many fight abreast. {_here(level, fighters, found, Ground.RESTRICTED)}"
        )
        yield Finding("same-ground", text, found)
    if ranges and has_second_rank and (found := tiles(r"(?<=[#OT])[.,](?=[#OT])", long=True, ground=Ground.TIGHT)):
        text = (
            "Width 1 has no second rank: it is Tight, so fights are at 1 tile, and not even a pike reaches past a "
            "friend. Only the front pair fights, and numbers count only as reliefs. "
            f"{_here(level, fighters, found, Ground.TIGHT)}"
        )
        yield Finding("no-second-rank", text, found)
    doors = tiles(r"(?<=#)[.,](?=#)", long=False, ground=Ground.TIGHT)
    if has_second_rank and (found := tuple(door for door in doors if _is_doorway(board, door))):
        text = (
            "Corners stop men ganging up on a doorway: a line that touches a corner is blocked, so a man in the "
            "doorway can be attacked only from straight before or behind. "
            f"{_here(level, fighters, found, Ground.TIGHT)}"
        )
        yield Finding("doorway-corners", text, found)
    if ranges and (found := tiles(r"(?<=[~^])\.{1,3}(?=[~^])", long=True, ground=Ground.OPEN)):
        text = (
            "A bridge is Open however narrow: water and pits are not barriers, so long weapons keep their whole "
            "range, and spears, halberds and pikes fight from the ranks behind. "
            f"{_here(level, fighters, found, Ground.OPEN)}"
        )
        yield Finding("open-bridge", text, found)


def _on_the_way(level: Level, fighters: list[Fighter]) -> Callable[[Tile], bool]:
    """Whether a tile lies on a walk between the sides, or to a goal, with no great detour. True if there is none."""
    red, blue = (tiles_of(fighter for fighter in fighters if fighter.side == side) for side in SIDES)
    goals = [tile for objective in level.objectives for tile in objective.goal if level.board.is_floor(tile)]
    to_red, to_blue = level.board.walks_to(*red, *goals), level.board.walks_to(*blue, *goals)
    longest = max([*(to_red[tile] for tile in blue), *(to_blue[tile] for tile in red)], default=NO_WALK)
    return lambda tile: longest == NO_WALK or to_red[tile] + to_blue[tile] <= longest + _DETOUR


def _here(level: Level, fighters: list[Fighter], tiles: tuple[Tile, ...], ground: Ground) -> str:
    """Where a note applies, and which of this level's weapons suffer there."""
    weapons = sorted({fighter.kit.weapon for fighter in fighters}) if level.rules.options.ranges else []
    longest, by_id = LONGEST_RANGE[ground], level.rules.by_id
    cramped = [
        f"the {id_} {penalty_text(by_id[id_], longest)}" for id_ in weapons if not suits_range(by_id[id_], longest)
    ]
    return f"Here that is {tile_list(tiles)}{f', where {listed(cramped)}' if cramped else ''}."


def _is_doorway(board: Board, tile: Tile) -> bool:
    """Whether the tile has exactly two exits, at least one of them onto ground that is not Tight."""
    steps = board.steps(tile)
    return len(steps) == 2 and any(board.ground(step) is not Ground.TIGHT for step in steps)


def _cramped_position_notes(level: Level, fighters: list[Fighter]) -> Iterator[Finding]:
    cramped = defaultdict(list)
    for fighter in fighters:
        ground = level.board.ground(fighter.at)
        weapons = weapons_of(level.rules, fighter.kit)
        if (
            fighter.stance == "hold"
            and ground
            and not any(suits_range(each, LONGEST_RANGE[ground]) for each in weapons)
        ):
            cramped[fighter.side, fighter.kit.weapon, ground].append(fighter)
    for (_, weapon, ground), band in cramped.items():
        text = (
            f"The stance hold keeps {fighters_text(band)} on {ground.capitalize()} ground, "
            f"where the {weapon} {penalty_text(level.rules.by_id[weapon], LONGEST_RANGE[ground])}."
        )
        yield Finding("cramped-post", text, tiles_of(band))


def _single_gap_notes(level: Level, fighters: list[Fighter]) -> Iterator[Finding]:
    """Block the Tight tiles of one shortest path between the sides, and report it if no other path is left."""
    red, blue = (tiles_of(fighter for fighter in fighters if fighter.side == side) for side in SIDES)
    if min(len(red), len(blue)) < _CROWD:
        return
    board = level.board
    walks = board.walks_to(*blue)
    path = [min(red, key=walks.__getitem__)]
    if walks[path[0]] == NO_WALK:
        return
    while walks[path[-1]]:
        path.append(min(board.steps(path[-1]), key=walks.__getitem__))
    gap = tuple(tile for tile in path if board.ground(tile) is Ground.TIGHT)
    if not gap:
        return
    rows = [list(row) for row in board.rows]
    for x, y in gap:
        rows[y][x] = Terrain.WALL
    around = Board(tuple(map("".join, rows))).walks_to(*(set(blue) - set(gap)))
    if all(around[tile] == NO_WALK for tile in set(red) - set(gap)):
        text = (
            f"Every way between the sides leads through a one-tile gap, where only one pair can fight. "
            f"Most of the {len(fighters)} fighters will stand idle unless there is a second route."
        )
        yield Finding("one-gap", text, gap)
