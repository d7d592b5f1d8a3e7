"""One function for each kind of generated map. Its docstring is shown to the user as the map's description.

A generator only paints; `game.design.generate` mirrors the result and connects its regions.
"""

from collections.abc import Callable
from math import hypot, pi, sin
from random import Random

from game.design.map_builder import MapBuilder, block
from game.rules.terrain import Terrain, Tile


def _random_tile(builder: MapBuilder, rng: Random) -> Tile:
    return rng.randrange(builder.width), rng.randrange(builder.height)


def _patch(rng: Random, centre: Tile, radius: float) -> list[Tile]:
    """A roundish patch with a ragged edge."""
    x, y = centre
    reach, stretch = int(radius) + 2, rng.uniform(0.75, 1.3)
    square = block(x - reach, y - reach, 2 * reach + 1, 2 * reach + 1)
    return [at for at in square if hypot((at[0] - x) / stretch, (at[1] - y) * stretch) <= radius + rng.random() / 2]


def _repeat_per_area(builder: MapBuilder, tiles: int) -> range:
    """A range with one step for every `tiles` tiles of the map."""
    return range(max(1, round(builder.width * builder.height / tiles)))


def _paint_trees(builder: MapBuilder, rng: Random, radius: float, density: float) -> None:
    patch = (at for at in _patch(rng, _random_tile(builder, rng), radius) if at in builder)
    builder.paint(Terrain.TREE, [at for at in patch if builder[at] is Terrain.OUTDOORS and rng.random() < density])


def _sine_curve(rng: Random, middle: float, amplitude: float) -> Callable[[int], int]:
    phase, wave = rng.uniform(0, 2 * pi), rng.uniform(2.2, 4.5)
    return lambda along: round(middle + amplitude * sin(phase + along / wave))


def field(rng: Random, width: int, height: int) -> MapBuilder:
    """Open ground, with a pond, a few copses and a length of old wall."""
    builder = MapBuilder(width, height, Terrain.OUTDOORS)
    for _ in _repeat_per_area(builder, 400):
        shore = rng.randrange(4, width - 4), rng.choice((0, 1, height - 2, height - 1, rng.randrange(height)))
        builder.paint(Terrain.WATER, _patch(rng, shore, rng.uniform(1.2, 2.4)))
        x, y = rng.randrange(4, width - 4), rng.randrange(1, height - 3)
        builder.paint(Terrain.WALL, block(x, y, *rng.choice(((1, 3), (3, 1), (1, 2)))))
    for _ in _repeat_per_area(builder, 90):
        _paint_trees(builder, rng, rng.uniform(0.8, 1.7), 0.45)
    return builder


def wood(rng: Random, width: int, height: int) -> MapBuilder:
    """Thickets and glades, and a track that winds through them."""
    builder = MapBuilder(width, height, Terrain.OUTDOORS)
    builder.paint(Terrain.TREE, [at for at in builder if rng.random() < (0.4 if at[1] in (0, height - 1) else 0.12)])
    for _ in _repeat_per_area(builder, 70):
        _paint_trees(builder, rng, rng.uniform(1.2, 2.2), 0.6)
    for _ in _repeat_per_area(builder, 190):
        glade = rng.randrange(4, width - 4), rng.randrange(2, height - 2)
        builder.paint(Terrain.OUTDOORS, _patch(rng, glade, rng.uniform(1.8, 2.6)))
    track = _sine_curve(rng, height / 2 - 1, height / 5)
    builder.paint(Terrain.OUTDOORS, (at for x in range(width) for at in block(x, track(x), 2, 2)))
    return builder


def ruin(rng: Random, width: int, height: int) -> MapBuilder:
    """Broken houses, some still roofed, with lanes between them."""
    builder = MapBuilder(width, height, Terrain.OUTDOORS)
    for _ in _repeat_per_area(builder, 80):
        _paint_trees(builder, rng, 1.2, 0.35)
    built: set[Tile] = set()
    for _ in _repeat_per_area(builder, 6):
        across, down = rng.randint(3, 5), rng.randint(2, 4)
        x, y = rng.randint(4, width - 4 - across), rng.randint(1, height - 1 - down)
        plot = block(x - 1, y - 1, across + 2, down + 2)
        if not built.isdisjoint(plot):
            continue
        built.update(block(x - 2, y - 2, across + 4, down + 4))
        floor = rng.choice((Terrain.INDOORS, Terrain.INDOORS, Terrain.OUTDOORS))
        builder.room(x, y, across, down, floor)
        builder.paint(floor, [(rng.choice((x - 1, x + across)), y + rng.randrange(down))])
        builder.paint(floor, [(x + rng.randrange(across), y + down if y < height / 2 - 1 else y - 1)])
        corner = rng.choice((x - 1, x + across)), rng.choice((y - 1, y + down))
        fallen = [at for at in _patch(rng, corner, rng.uniform(0.6, 1.8)) if at in plot]
        builder.paint(Terrain.OUTDOORS, fallen)
        if len(fallen) > 3:
            builder.paint(Terrain.PILLAR, [corner])
    return builder


def river(rng: Random, width: int, height: int) -> MapBuilder:
    """Two banks, a narrow bridge and a broad ford."""
    builder = MapBuilder(width, height, Terrain.OUTDOORS)
    course, breadth = _sine_curve(rng, (width - 1) / 2, rng.uniform(0.8, 2)), _sine_curve(rng, 2, 0.7)
    for y in range(height):
        west, east = min(course(y) - breadth(y), width // 2 - 1), course(y) + breadth(y)
        builder.paint(Terrain.WATER, block(west, y, east - west + 1, 1))
    for _ in _repeat_per_area(builder, 45):
        _paint_trees(builder, rng, rng.uniform(0.8, 1.8), 0.4)
    rows = [rng.randint(1, height // 2 - 2), rng.randint(height // 2 + 1, height - 3)]
    rng.shuffle(rows)
    for y, span in zip(rows, (1, rng.randint(2, 3)), strict=True):
        builder.paint(Terrain.OUTDOORS, block(width // 2 - 6, y, 12, span))
    return builder


def hall(rng: Random, width: int, height: int) -> MapBuilder:
    """One great room, with rows of pillars, side chapels and perhaps a well."""
    builder = MapBuilder(width, height, Terrain.WALL)
    builder.paint(Terrain.INDOORS, block(1, 1, width - 2, height - 2))
    bay, aisle = rng.randint(3, 5), rng.randint(2, min(4, height // 2 - 2))
    for x in range(rng.randint(4, 5), width // 2, bay):
        chapel = rng.random() < 0.45
        for column in (x, width - 1 - x):
            builder.paint(Terrain.PILLAR, ((column, y) for y in (aisle, height - 1 - aisle)))
            if chapel:
                builder.paint(Terrain.WALL, block(column, rng.choice((1, height - 1 - aisle)), 1, aisle))
    middle = rng.choice((Terrain.PIT, Terrain.WATER, Terrain.WALL, Terrain.OUTDOORS))
    across, down = (8, height - 2 * aisle - 2) if middle is Terrain.OUTDOORS else (2, 2 + height % 2)
    builder.paint(middle, block((width - across) // 2, (height - down) // 2, across + width % 2, down))
    return builder


def _maze(rng: Random, width: int, height: int, spacing: int, chamber_share: float, wide_share: float) -> MapBuilder:
    """A maze by Kruskal's algorithm, with some extra links that make loops, on a grid of junctions `spacing` apart."""
    builder = MapBuilder(width, height, Terrain.WALL)
    columns, rows = max(3, round((width - 2) / spacing)), max(2, round((height - 2) / spacing))
    junctions = {
        (i, j): (2 + round(i * (width - 5) / (columns - 1)), 2 + round(j * (height - 5) / (rows - 1)))
        for i, j in block(0, 0, columns, rows)
    }
    links = [(a, b) for a in junctions for b in ((a[0] + 1, a[1]), (a[0], a[1] + 1)) if b in junctions]
    rng.shuffle(links)
    components = {junction: {junction} for junction in junctions}
    for a, b in links:
        if components[a] is not components[b] or rng.random() < 0.35:
            small, large = sorted((components[a], components[b]), key=len)
            large |= small
            components.update(dict.fromkeys(small, large))
            (x, y), (to_x, to_y), span = junctions[a], junctions[b], 2 if rng.random() < wide_share else 1
            builder.paint(Terrain.INDOORS, block(x, y, to_x - x + span, to_y - y + span))
    for x, y in junctions.values():
        if rng.random() < chamber_share:
            across, down = rng.randint(3, max(3, spacing - 1)), rng.randint(3, max(3, spacing - 2))
            left, top = min(max(1, x - across // 2), width - 1 - across), min(max(1, y - down // 2), height - 1 - down)
            builder.paint(Terrain.INDOORS, block(left, top, across, down))
            if across > 3 and down > 3:
                feature = rng.choice((Terrain.PILLAR, Terrain.PILLAR, Terrain.WATER, Terrain.PIT))
                builder.paint(feature, [(left + rng.randint(1, across - 2), top + rng.randint(1, down - 2))])
    return builder


def cellar(rng: Random, width: int, height: int) -> MapBuilder:
    """Vaults joined by short passages."""
    return _maze(rng, width, height, spacing=6, chamber_share=0.9, wide_share=0.35)


def tunnels(rng: Random, width: int, height: int) -> MapBuilder:
    """A warren of passages one man wide."""
    return _maze(rng, width, height, spacing=4, chamber_share=0.15, wide_share=0)


GENERATORS = {paint.__name__: paint for paint in (field, wood, ruin, river, hall, cellar, tunnels)}
