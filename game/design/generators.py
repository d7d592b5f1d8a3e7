"""The kinds of generated map. Each only paints; `game.design.generate` mirrors the result and joins its parts."""

from collections.abc import Callable
from math import hypot, pi, sin
from random import Random

from game.design.map_builder import MapBuilder, block
from game.rules.terrain import Terrain, Tile


def _anywhere(canvas: MapBuilder, dice: Random) -> Tile:
    return dice.randrange(canvas.width), dice.randrange(canvas.height)


def _patch(dice: Random, centre: Tile, radius: float) -> list[Tile]:
    """A roundish patch with a ragged edge."""
    x, y = centre
    reach, stretch = int(radius) + 2, dice.uniform(0.75, 1.3)
    square = block(x - reach, y - reach, 2 * reach + 1, 2 * reach + 1)
    return [at for at in square if hypot((at[0] - x) / stretch, (at[1] - y) * stretch) <= radius + dice.random() / 2]


def _per(canvas: MapBuilder, tiles: int) -> range:
    """Once for every so many tiles of the map."""
    return range(max(1, round(canvas.width * canvas.height / tiles)))


def _copse(canvas: MapBuilder, dice: Random, radius: float, density: float) -> None:
    patch = (at for at in _patch(dice, _anywhere(canvas, dice), radius) if at in canvas)
    canvas.paint(Terrain.TREE, [at for at in patch if canvas[at] is Terrain.OUTDOORS and dice.random() < density])


def _meander(dice: Random, middle: float, sway: float) -> Callable[[int], int]:
    phase, wave = dice.uniform(0, 2 * pi), dice.uniform(2.2, 4.5)
    return lambda along: round(middle + sway * sin(phase + along / wave))


def field(dice: Random, width: int, height: int) -> MapBuilder:
    """Open ground, with a pond, a few copses and a length of old wall."""
    canvas = MapBuilder(width, height, Terrain.OUTDOORS)
    for _ in _per(canvas, 400):
        shore = dice.randrange(4, width - 4), dice.choice((0, 1, height - 2, height - 1, dice.randrange(height)))
        canvas.paint(Terrain.WATER, _patch(dice, shore, dice.uniform(1.2, 2.4)))
        x, y = dice.randrange(4, width - 4), dice.randrange(1, height - 3)
        canvas.paint(Terrain.WALL, block(x, y, *dice.choice(((1, 3), (3, 1), (1, 2)))))
    for _ in _per(canvas, 90):
        _copse(canvas, dice, dice.uniform(0.8, 1.7), 0.45)
    return canvas


def wood(dice: Random, width: int, height: int) -> MapBuilder:
    """Thickets and glades, and a track that winds through them."""
    canvas = MapBuilder(width, height, Terrain.OUTDOORS)
    canvas.paint(Terrain.TREE, [at for at in canvas if dice.random() < (0.4 if at[1] in (0, height - 1) else 0.12)])
    for _ in _per(canvas, 70):
        _copse(canvas, dice, dice.uniform(1.2, 2.2), 0.6)
    for _ in _per(canvas, 190):
        glade = dice.randrange(4, width - 4), dice.randrange(2, height - 2)
        canvas.paint(Terrain.OUTDOORS, _patch(dice, glade, dice.uniform(1.8, 2.6)))
    track = _meander(dice, height / 2 - 1, height / 5)
    canvas.paint(Terrain.OUTDOORS, (at for x in range(width) for at in block(x, track(x), 2, 2)))
    return canvas


def ruin(dice: Random, width: int, height: int) -> MapBuilder:
    """Broken houses, some still roofed, with lanes between them."""
    canvas = MapBuilder(width, height, Terrain.OUTDOORS)
    for _ in _per(canvas, 80):
        _copse(canvas, dice, 1.2, 0.35)
    built: set[Tile] = set()
    for _ in _per(canvas, 6):
        across, down = dice.randint(3, 5), dice.randint(2, 4)
        x, y = dice.randint(4, width - 4 - across), dice.randint(1, height - 1 - down)
        plot = block(x - 1, y - 1, across + 2, down + 2)
        if not built.isdisjoint(plot):
            continue
        built.update(block(x - 2, y - 2, across + 4, down + 4))
        floor = dice.choice((Terrain.INDOORS, Terrain.INDOORS, Terrain.OUTDOORS))
        canvas.room(x, y, across, down, floor)
        canvas.paint(floor, [(dice.choice((x - 1, x + across)), y + dice.randrange(down))])
        canvas.paint(floor, [(x + dice.randrange(across), y + down if y < height / 2 - 1 else y - 1)])
        corner = dice.choice((x - 1, x + across)), dice.choice((y - 1, y + down))
        fallen = [at for at in _patch(dice, corner, dice.uniform(0.6, 1.8)) if at in plot]
        canvas.paint(Terrain.OUTDOORS, fallen)
        if len(fallen) > 3:
            canvas.paint(Terrain.PILLAR, [corner])
    return canvas


def river(dice: Random, width: int, height: int) -> MapBuilder:
    """Two banks, a narrow bridge and a broad ford."""
    canvas = MapBuilder(width, height, Terrain.OUTDOORS)
    course, breadth = _meander(dice, (width - 1) / 2, dice.uniform(0.8, 2)), _meander(dice, 2, 0.7)
    for y in range(height):
        west, east = min(course(y) - breadth(y), width // 2 - 1), course(y) + breadth(y)
        canvas.paint(Terrain.WATER, block(west, y, east - west + 1, 1))
    for _ in _per(canvas, 45):
        _copse(canvas, dice, dice.uniform(0.8, 1.8), 0.4)
    rows = [dice.randint(1, height // 2 - 2), dice.randint(height // 2 + 1, height - 3)]
    dice.shuffle(rows)
    for y, span in zip(rows, (1, dice.randint(2, 3)), strict=True):
        canvas.paint(Terrain.OUTDOORS, block(width // 2 - 6, y, 12, span))
    return canvas


def hall(dice: Random, width: int, height: int) -> MapBuilder:
    """One great room, with rows of pillars, side chapels and perhaps a well."""
    canvas = MapBuilder(width, height, Terrain.WALL)
    canvas.paint(Terrain.INDOORS, block(1, 1, width - 2, height - 2))
    bay, aisle = dice.randint(3, 5), dice.randint(2, min(4, height // 2 - 2))
    for x in range(dice.randint(4, 5), width // 2, bay):
        chapel = dice.random() < 0.45
        for column in (x, width - 1 - x):
            canvas.paint(Terrain.PILLAR, ((column, y) for y in (aisle, height - 1 - aisle)))
            if chapel:
                canvas.paint(Terrain.WALL, block(column, dice.choice((1, height - 1 - aisle)), 1, aisle))
    middle = dice.choice((Terrain.PIT, Terrain.WATER, Terrain.WALL, Terrain.OUTDOORS))
    across, down = (8, height - 2 * aisle - 2) if middle is Terrain.OUTDOORS else (2, 2 + height % 2)
    canvas.paint(middle, block((width - across) // 2, (height - down) // 2, across + width % 2, down))
    return canvas


def _warren(dice: Random, width: int, height: int, cell: int, chambers: float, broad: float) -> MapBuilder:
    """A maze with loops, whose junctions lie `cell` apart. Some of them are chambers, and some passages are broad."""
    canvas = MapBuilder(width, height, Terrain.WALL)
    columns, rows = max(3, round((width - 2) / cell)), max(2, round((height - 2) / cell))
    places = {
        (i, j): (2 + round(i * (width - 5) / (columns - 1)), 2 + round(j * (height - 5) / (rows - 1)))
        for i, j in block(0, 0, columns, rows)
    }
    links = [(a, b) for a in places for b in ((a[0] + 1, a[1]), (a[0], a[1] + 1)) if b in places]
    dice.shuffle(links)
    joined = {junction: {junction} for junction in places}
    for a, b in links:
        if joined[a] is not joined[b] or dice.random() < 0.35:
            small, large = sorted((joined[a], joined[b]), key=len)
            large |= small
            joined.update(dict.fromkeys(small, large))
            (x, y), (to_x, to_y), span = places[a], places[b], 1 + (dice.random() < broad)
            canvas.paint(Terrain.INDOORS, block(x, y, to_x - x + span, to_y - y + span))
    for x, y in places.values():
        if dice.random() < chambers:
            across, down = dice.randint(3, max(3, cell - 1)), dice.randint(3, max(3, cell - 2))
            left, top = min(max(1, x - across // 2), width - 1 - across), min(max(1, y - down // 2), height - 1 - down)
            canvas.paint(Terrain.INDOORS, block(left, top, across, down))
            if across > 3 and down > 3:
                feature = dice.choice((Terrain.PILLAR, Terrain.PILLAR, Terrain.WATER, Terrain.PIT))
                canvas.paint(feature, [(left + dice.randint(1, across - 2), top + dice.randint(1, down - 2))])
    return canvas


def cellar(dice: Random, width: int, height: int) -> MapBuilder:
    """Vaults joined by short passages."""
    return _warren(dice, width, height, cell=6, chambers=0.9, broad=0.35)


def tunnels(dice: Random, width: int, height: int) -> MapBuilder:
    """A warren of passages one man wide."""
    return _warren(dice, width, height, cell=4, chambers=0.15, broad=0)


LANDSCAPES = {paint.__name__: paint for paint in (field, wood, ruin, river, hall, cellar, tunnels)}
