"""Maps from a seed. Every floor tile of one can be walked to, and its west and east ends are clear for the bands."""

from collections import deque
from collections.abc import Sequence
from random import Random

from game.design.generators import LANDSCAPES
from game.design.map_builder import MapBuilder, block
from game.design.placement import place_bands, regions
from game.errors import AtBayError
from game.files.levels import MOST_TILES
from game.rules.board import Board
from game.rules.kit import Kit
from game.rules.level import Level
from game.rules.notation import nearest
from game.rules.terrain import FLOORS, Terrain, Tile

KINDS = tuple(LANDSCAPES)
WIDTHS, HEIGHTS = range(16, MOST_TILES + 1), range(10, MOST_TILES + 1)
DEFAULT_WIDTH, DEFAULT_HEIGHT = 24, 15
_UNDER_A_ROOF = frozenset({"hall", "cellar", "tunnels"})
_LEAST_POCKET = 6  # a smaller pocket of floor is filled in, not joined up


def describe(kind: str) -> str:
    return LANDSCAPES[kind].__doc__ or ""


def generate_map(
    kind: str, seed: int, width: int = DEFAULT_WIDTH, height: int = DEFAULT_HEIGHT, *, mirrored: bool = False
) -> tuple[str, ...]:
    """If `mirrored`, the east half is the exact image of the west."""
    if kind not in LANDSCAPES:
        raise AtBayError(f"there is no kind of map '{kind}'; the nearest is '{nearest(kind, KINDS)}'")
    if width not in WIDTHS or height not in HEIGHTS:
        sizes = f"{WIDTHS[0]} to {WIDTHS[-1]} tiles long, west to east, and {HEIGHTS[0]} to {HEIGHTS[-1]} across"
        raise AtBayError(f"a generated map is {sizes}, not {width} by {height}")
    canvas = LANDSCAPES[kind](Random(f"{kind} {seed}"), width, height)
    floor, solid = (Terrain.INDOORS, Terrain.WALL) if kind in _UNDER_A_ROOF else (Terrain.OUTDOORS, Terrain.TREE)
    margin = int(kind in _UNDER_A_ROOF)
    camps = [tile for x in (margin, width - 3 - margin) for tile in block(x, (height - 5) // 2, 3, 5)]
    canvas.paint(floor, camps)
    while True:
        if mirrored:
            canvas.mirror()
        parts = regions(Board(canvas.rows()))
        if len(parts) == 1:
            return canvas.rows()
        for part in parts[1:]:
            if len(part) < _LEAST_POCKET:
                canvas.paint(_filling(canvas, part, solid), part)
        for part in parts[1:]:
            if len(part) >= _LEAST_POCKET:
                way = _way_out(canvas, part, margin)
                canvas.paint(floor, way + [(width - 1 - x, y) for x, y in way if mirrored])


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


def _beside(tile: Tile) -> tuple[Tile, ...]:
    x, y = tile
    return (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)


def _filling(canvas: MapBuilder, pocket: set[Tile], solid: Terrain) -> Terrain:
    """An islet sinks; any other pocket is overgrown or walled up."""
    shore = {canvas[at] for tile in pocket for at in _beside(tile) if at in canvas and at not in pocket}
    return Terrain.WATER if shore == {Terrain.WATER} else solid


def _way_out(canvas: MapBuilder, part: set[Tile], margin: int) -> list[Tile]:
    """The fewest tiles to clear for a way from one part of the floor to any other floor."""
    ways: dict[Tile, list[Tile]] = {tile: [] for tile in sorted(part)}
    frontier = deque(ways)
    while frontier:
        tile = frontier.popleft()
        for x, y in _beside(tile):
            if (x, y) not in ways and margin <= x < canvas.width - margin and margin <= y < canvas.height - margin:
                if canvas[x, y] in FLOORS:
                    return ways[tile]
                ways[x, y] = [*ways[tile], (x, y)]
                frontier.append((x, y))
    return []
