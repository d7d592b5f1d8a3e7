"""Seeded map generation. All floor is connected, and the west and east ends are kept clear for the bands."""

from collections import deque
from collections.abc import Sequence
from random import Random

from game.design.generators import GENERATORS
from game.design.map_builder import MapBuilder, block
from game.design.placement import place_bands, regions
from game.errors import AtBayError
from game.files.levels import MOST_TILES
from game.rules.board import Board
from game.rules.kit import Kit
from game.rules.level import Level
from game.rules.notation import suggestion
from game.rules.terrain import FLOORS, Terrain, Tile

KINDS = tuple(GENERATORS)
WIDTHS, HEIGHTS = range(16, MOST_TILES + 1), range(10, MOST_TILES + 1)
DEFAULT_WIDTH, DEFAULT_HEIGHT = 24, 15
_INDOOR_KINDS = frozenset({"hall", "cellar", "tunnels"})
_MIN_REGION_SIZE = 6  # a smaller isolated region of floor is filled in, not connected


def describe(kind: str) -> str:
    """The generator's docstring, which is shown to the user."""
    return GENERATORS[kind].__doc__ or ""


def generate_map(
    kind: str, seed: int, width: int = DEFAULT_WIDTH, height: int = DEFAULT_HEIGHT, *, mirrored: bool = False
) -> tuple[str, ...]:
    """If `mirrored`, the east half is the exact image of the west."""
    if kind not in GENERATORS:
        raise AtBayError(f"there is no kind of map '{kind}'{suggestion(kind, KINDS)}. Choose from {', '.join(KINDS)}")
    if width not in WIDTHS or height not in HEIGHTS:
        sizes = f"{WIDTHS[0]} to {WIDTHS[-1]} tiles long, west to east, and {HEIGHTS[0]} to {HEIGHTS[-1]} across"
        raise AtBayError(f"a generated map is {sizes}, not {width} by {height}")
    builder = GENERATORS[kind](Random(f"{kind} {seed}"), width, height)
    floor, solid = (Terrain.INDOORS, Terrain.WALL) if kind in _INDOOR_KINDS else (Terrain.OUTDOORS, Terrain.TREE)
    margin = 1 if kind in _INDOOR_KINDS else 0  # the outer wall
    start_areas = [tile for x in (margin, width - 3 - margin) for tile in block(x, (height - 5) // 2, 3, 5)]
    builder.paint(floor, start_areas)
    while True:
        if mirrored:
            builder.mirror()
        floor_regions = regions(Board(builder.rows()))
        if len(floor_regions) == 1:
            return builder.rows()
        for region in floor_regions[1:]:
            if len(region) < _MIN_REGION_SIZE:
                builder.paint(_fill_terrain(builder, region, solid), region)
        for region in floor_regions[1:]:
            if len(region) >= _MIN_REGION_SIZE:
                path = _connecting_path(builder, region, margin)
                builder.paint(floor, path + [(width - 1 - x, y) for x, y in path if mirrored])


def generate_level(
    kind: str,
    seed: int,
    red: Sequence[Kit],
    blue: Sequence[Kit],
    width: int = DEFAULT_WIDTH,
    height: int = DEFAULT_HEIGHT,
    *,
    mirrored: bool = False,
) -> Level:
    """A meeting battle on a generated map: both sides advance, and there is no defender."""
    rows = generate_map(kind, seed, width, height, mirrored=mirrored)
    return place_bands(Level(rows, name=f"{kind.capitalize()} {seed}", briefing=describe(kind)), red, blue)


def _neighbours(tile: Tile) -> tuple[Tile, ...]:
    x, y = tile
    return (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)


def _fill_terrain(builder: MapBuilder, region: set[Tile], solid: Terrain) -> Terrain:
    """What to fill a small region with: water if it is an island, otherwise `solid`."""
    border = {builder[at] for tile in region for at in _neighbours(tile) if at in builder and at not in region}
    return Terrain.WATER if border == {Terrain.WATER} else solid


def _connecting_path(builder: MapBuilder, region: set[Tile], margin: int) -> list[Tile]:
    """The fewest tiles to clear to connect a region to any other floor, by breadth-first search."""
    paths: dict[Tile, list[Tile]] = {tile: [] for tile in sorted(region)}
    frontier = deque(paths)
    while frontier:
        tile = frontier.popleft()
        for x, y in _neighbours(tile):
            if (x, y) not in paths and margin <= x < builder.width - margin and margin <= y < builder.height - margin:
                if builder[x, y] in FLOORS:
                    return paths[tile]
                paths[x, y] = [*paths[tile], (x, y)]
                frontier.append((x, y))
    return []
