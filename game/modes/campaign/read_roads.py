"""Reads which battle leads to which, and lays the roads out on the map."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath

from game.files.levels.finding import SUFFIX
from game.files.levels.tables import TableReader, normal_letters, quote
from game.modes.campaign.definition import MAP_SIZE
from game.modes.campaign.read_values import one_of_known, texts

MOST_WAYS = 3  # at one fork
_MARGIN = 70  # of the map, on every side
_MOST_COLUMNS = 7  # a longer road turns back, one row lower
_MOST_SPREAD = 160  # between battles that are equally far along

Roads = list[list[int]]
"""For each battle, the later ones that it leads to, by their positions in the file."""


def battle_id(level: str) -> str:
    """A level's file name without its number or suffix, so that renumbering the files keeps a player's progress."""
    name = PurePosixPath(normal_letters(level).replace("\\", "/")).name
    stem = name[: -len(SUFFIX)] if name.lower().endswith(SUFFIX) else name
    return (re.sub(r"^\d+[a-z]?[-_ ]+", "", stem) or stem).lower()


def read_ids(tables: Sequence[TableReader]) -> list[str]:
    """Empty for a battle that names no level."""
    ids: list[str] = []
    for table in tables:
        table.require("level", '"01-ford.toml"')
        id_ = battle_id(table.text("level").strip())
        if not id_ and (*table.place, "level") not in table.collector.guessed:
            table.fault("level", 'is empty: write, for example, level = "01-ford.toml"')
        elif id_ and id_ in ids:
            cause = f"battle {ids.index(id_) + 1} has the id {quote(id_)} too"
            table.fault("level", f"{cause}: each needs a file whose name differs by more than its number")
        ids.append(id_)
    return ids


def read_roads(tables: Sequence[TableReader], ids: Sequence[str]) -> Roads:
    roads = [_ways(table, index, ids) for index, table in enumerate(tables)]
    if not any((*table.place, key) in table.collector.guessed for table in tables for key in ("level", "next")):
        reached = {0}.union(*roads)
        for index, table in enumerate(tables):
            if index not in reached:
                cause = f"no road leads to {quote(ids[index])}: name it in the `next` of an earlier battle"
                table.collector.add(table.place, cause)
    return roads


def battles_before(roads: Roads) -> list[set[int]]:
    """For each battle, those that may have been fought before it."""
    before: list[set[int]] = [set() for _ in roads]
    for index, ways in enumerate(roads):
        for way in ways:
            before[way] |= before[index] | {index}
    return before


def lay_out(roads: Roads) -> list[tuple[int, int]]:
    """A point of the map for each battle: along the road by the longest way to it, and across it at a fork."""
    depths = [0] * len(roads)
    for index, ways in enumerate(roads):
        for way in ways:
            depths[way] = max(depths[way], depths[index] + 1)
    bypassed = {
        depth for index, ways in enumerate(roads) for way in ways for depth in range(depths[index] + 1, depths[way])
    }
    length = max(depths, default=0) + 1
    rows = -(-length // _MOST_COLUMNS)
    columns = -(-length // rows)
    width, height = (MAP_SIZE[0] - 2 * _MARGIN) / columns, (MAP_SIZE[1] - _MARGIN) / rows
    points = []
    for index, depth in enumerate(depths):
        row, column = divmod(depth, columns)
        column = columns - 1 - column if row % 2 else column
        abreast = depths.count(depth)
        if abreast % 2 and depth in bypassed:  # the middle is left clear for the road that passes
            abreast += 1
        aside = (depths[:index].count(depth) - (abreast - 1) / 2) * min(height / abreast, _MOST_SPREAD)
        points.append((round(_MARGIN + (column + 0.5) * width), round(_MARGIN / 2 + (row + 0.5) * height + aside)))
    return points


def _ways(table: TableReader, index: int, ids: Sequence[str]) -> list[int]:
    if "next" not in table:
        return [index + 1] if index + 1 < len(ids) else []
    ways = []
    for typed in texts(table, "next"):
        if id_ := one_of_known(
            table, "next", typed if typed in ids else battle_id(typed), dict.fromkeys(ids), "battle"
        ):
            if id_ not in ids[index + 1 :]:
                table.fault("next", f"the road leads back to {quote(id_)}: a battle leads only to those below it")
            elif (way := ids.index(id_, index + 1)) not in ways:
                ways.append(way)
    if len(ways) > MOST_WAYS:
        table.fault("next", f"the road forks {len(ways)} ways, and the limit is {MOST_WAYS}")
    return ways
