"""Paints any rectangle of a map's terrain. What a tile looks like depends only on where it is and what is near."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import chain, product
from math import inf
from random import Random
from time import thread_time

import pygame
from pygame import Rect, Surface

from game.rules.board import Board
from game.rules.decor import PLAIN, Decor, PropKind
from game.rules.ground import Ground
from game.rules.terrain import DOORS, Terrain, Tile
from game.ui.board.bridges import bridges
from game.ui.board.doors import runs_across
from game.ui.board.night import LIGHT_REACH, darken
from game.ui.board.palette import colour, with_alpha
from game.ui.board.sprite_cache import SPRITES, Sprite
from game.ui.board.sprites import sprite, variants
from game.ui.widgets.cache import opaque_surface

INFLUENCE = 2
"""No change to a tile shows further away than this many tiles."""

LEAST_DETAILED = 7
"""Tiles smaller than this many pixels are painted as plain colours."""

_WALL, _PILLAR, _TREE = Terrain.WALL.value, Terrain.PILLAR.value, Terrain.TREE.value
_OUTDOORS, _INDOORS = Terrain.OUTDOORS.value, Terrain.INDOORS.value
_WATER, _PIT = Terrain.WATER.value, Terrain.PIT.value
_OVERVIEW_COLOURS = {
    _WALL: "wall_mass", _PILLAR: "pillar", _TREE: "tree", _OUTDOORS: "grass", _INDOORS: "flagstone", _WATER: "water",
    _PIT: "pit", Terrain.SHUT_DOOR: "timber", Terrain.OPEN_DOOR: "flagstone", Terrain.LOW_BARRIER: "timber",
}  # fmt: skip
_WATER_AND_PIT_LAYERS = {
    _WATER: ("water-bank", "water-edge", "water-foam", "water-shallows", "water-middle", "water-deep"),
    _PIT: ("pit-lip", "pit-edge", "pit-side", "pit-gloom", "pit-depth"),
}
STANDING = {_TREE: "terrain/tree", _PILLAR: "terrain/pillar"}
_ADDED_PROPS = "torch", "straw"  # drawn on their terrain; the others are drawn in its place
CORNERS = {0: (0, 0), 90: (1, 0), 180: (1, 1), 270: (0, 1)}
"""Where a tile's top left corner comes to lie when the tile is turned."""

_SIDES = {(0, -1): 0, (1, 0): 90, (0, 1): 180, (-1, 0): 270}
_AROUND = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]
_TINTED = Ground.TIGHT, Ground.RESTRICTED
_GRASS_PERIOD = 264  # tiles, after which the broad patches of the grass repeat


def tile_hash(x: int, y: int, salt: int = 0) -> int:
    """A pseudo-random number that is always the same for a tile and salt."""
    mixed = (x * 374_761_393 + y * 668_265_263 + salt * 1_442_695_041) & 0xFFFF_FFFF
    mixed = (mixed ^ mixed >> 13) * 1_274_126_177 & 0xFFFF_FFFF
    return mixed ^ mixed >> 16


def variant(stem: str, tile: Tile, salt: int = 0) -> str:
    names = variants(stem)
    return names[tile_hash(*tile, salt) % len(names)]


def prop_at(board: Board, decor: Decor, tile: Tile) -> PropKind | None:
    """A draft's prop that does not suit its tile is not drawn."""
    prop = decor.by_tile.get(tile)
    return prop.kind if prop and prop.suits(board) else None


def standing(board: Board, decor: Decor, tile: Tile) -> str | None:
    """The stem of the art of what stands free on a tile of the map: a tree, a pillar or a prop."""
    kind = prop_at(board, decor, tile)
    return f"props/{kind}" if kind and kind not in _ADDED_PROPS else STANDING.get(board.rows[tile[1]][tile[0]])


def has_torch(board: Board, decor: Decor, wall: Tile) -> bool:
    """It has one as a prop. So does every fourth bare wall that faces a room."""
    x, y = wall
    if kind := prop_at(board, decor, wall):
        return kind == "torch"
    return (x + tile_hash(0, y)) % 4 == 0 and wall in board and (x, y + 1) in board and board.rows[y + 1][x] == _INDOORS


def overview(board: Board, ground: bool = False) -> Surface:
    """The map at one pixel a tile. With no room for a pattern, Tight ground is dark and Restricted pale."""
    size = board.width, board.height
    image = pygame.image.frombytes("".join(board.rows).encode(), size, "P")
    for char, name in _OVERVIEW_COLOURS.items():
        image.set_palette_at(ord(char), colour("terrain", name))
    plain = Surface(size, depth=32)
    plain.blit(image, (0, 0))
    if ground:
        clear = bytes(4)
        tints: dict[Ground | None, bytes] = {each: bytes(with_alpha(colour("ground", each), 150)) for each in _TINTED}
        tiles = zip("".join(board.rows), chain.from_iterable(board.grounds), strict=True)
        data = b"".join([tints.get(kind, clear) if char in ".,/" else clear for char, kind in tiles])
        plain.blit(pygame.image.frombytes(data, size, "RGBA"), (0, 0))
    return plain


class OutOfTime(Exception):
    """Making the sprites ran past the deadline. They are kept, so that the next try gets further."""


def paint(board: Board, tiles: Rect, size: int, ground: int, deadline: float = inf, decor: Decor = PLAIN) -> Surface:
    """Those tiles, less doors, with the ground overlay painted `ground` times. The deadline is by `thread_time`."""
    return _Painter(board, decor, tiles, size, deadline).painted(ground)


@cache
def _grass_colours() -> Surface:
    """The colour of the grass at each corner of each tile."""
    random, image = Random(5), Surface((_GRASS_PERIOD * 2, _GRASS_PERIOD * 2), depth=32)
    dark, light = pygame.Color(colour("terrain", "grass_dark")), colour("terrain", "grass_light")
    for span, opacity in ((6, 255), (2, 90), (1, 40)):
        count = _GRASS_PERIOD // span
        grain = pygame.image.frombytes(random.randbytes(count * count), (count, count), "P")
        grain.set_palette([dark.lerp(light, step / 255) for step in range(256)])
        layer = Surface((count, count), depth=32)
        layer.blit(grain, (0, 0))
        layer = pygame.transform.smoothscale(layer, (_GRASS_PERIOD, _GRASS_PERIOD))
        layer.set_alpha(opacity)
        image.blits([(layer, (x, y)) for x in (0, _GRASS_PERIOD) for y in (0, _GRASS_PERIOD)])
    return image


@lru_cache(maxsize=16)
def _wall_shade(size: int, corners: tuple[bool, ...]) -> Surface:
    """Darkens a wall's top towards those corners that lie deep in the rock."""
    image = Surface((2, 2), pygame.SRCALPHA)
    for index, deep in enumerate(corners):
        image.set_at((index % 2, index // 2), with_alpha(colour("terrain", "wall_mass"), 185 if deep else 0))
    return pygame.transform.smoothscale(image, (size, size))


class _Painter:
    def __init__(self, board: Board, decor: Decor, tiles: Rect, size: int, deadline: float) -> None:
        self.decor = decor
        self.board, self.tiles, self.size, self.deadline = board, tiles, size, deadline
        self.blits: list[tuple[Surface, tuple[int, int]]] = []
        self.sprites: dict[tuple[str, int], Sprite] = {}
        rows, wide = board.rows, tiles.inflate(2 * INFLUENCE + 2, 2 * INFLUENCE + 2)
        columns = [(x, max(0, min(board.width - 1, x))) for x in range(wide.left, wide.right)]
        # Beyond the edge, the map is taken to go on as it ends.
        self.map = {
            (x, y): row[column]
            for y in range(wide.top, wide.bottom)
            for row in [rows[max(0, min(board.height - 1, y))]]
            for x, column in columns
        }
        self.bridges = bridges(rows)
        self.map |= {tile: self.bridges[tile][0] for tile in self.bridges.keys() & self.map.keys()}
        self.props = {tile: kind for tile in self.map if (kind := prop_at(board, decor, tile))}
        # A prop that stands free is painted as a pillar is, whichever barrier it is a look for.
        self.map |= {tile: _PILLAR for tile, kind in self.props.items() if kind not in _ADDED_PROPS}

    def painted(self, ground: int) -> Surface:
        tiles, size = self.tiles, self.size
        own, near = self.within(0), self.within(1)
        for tile, char in near:
            if char == _TREE or (char == _OUTDOORS and tile_hash(*tile, 6) % 9 == 0):
                self.put_variant("terrain/roots" if char == _TREE else "terrain/patch", tile, 0.5, 0.5, 7)
        for tile, char in own:
            if char != _WALL:
                self.floor(tile, char)
        for kind in _WATER_AND_PIT_LAYERS:
            self.water_or_pits(near, kind)
        self.bridge(near)
        for tile, char in own:
            if self.props.get(tile) == "straw":
                self.put_variant("props/straw", tile)
            if char in DOORS:
                self.put(f"doors/frame-{self.direction(tile)}", tile)
            if char != _WALL:
                self.wall_shadows(tile)
            for _ in range(ground):
                if char in (_OUTDOORS, _INDOORS, Terrain.OPEN_DOOR) or tile in self.bridges:
                    self.ground_overlay(tile)
                elif char in STANDING and self.among_tight(tile):
                    self.put("ground/tight", tile)
        for tile, char in near:
            if char in STANDING and tile in self.board:
                self.put("terrain/shadow-round", tile)
        torches = [tile for tile, char in self.within(1) if char == _WALL and has_torch(self.board, self.decor, tile)]
        for tile in torches:
            self.put("terrain/torchlight", tile)
        for tile, char in own:
            if char == _WALL:
                self.wall(tile)
        for tile, char in near:
            if char == Terrain.LOW_BARRIER and tile in self.board:
                self.put(f"terrain/low-barrier-{self.direction(tile)}", tile)
        for tile in torches:
            self.put("terrain/torch", tile)
        for tile, char in near:
            if char in STANDING and tile in self.board:
                self.put_variant(standing(self.board, self.decor, tile) or STANDING[char], tile)
        corners = _grass_colours().subsurface(
            tiles.x % _GRASS_PERIOD, tiles.y % _GRASS_PERIOD, tiles.width + 1, tiles.height + 1
        )
        image = opaque_surface((tiles.width * size, tiles.height * size))
        pygame.transform.smoothscale(corners, image.size, image)
        image.fblits(self.blits)
        if self.decor.light == "night":
            darken(image, tiles, self.flames())
        return image

    def direction(self, tile: Tile) -> str:
        return "across" if runs_across(self.board, tile) else "along"

    def flames(self) -> Iterator[tuple[float, float]]:
        """Where light falls from, near enough to reach these tiles. A torch lights the floor below its wall."""
        board = self.board
        area = self.tiles.inflate(2 * LIGHT_REACH, 2 * LIGHT_REACH).clip(0, 0, board.width, board.height)
        for x, y in product(range(area.left, area.right), range(area.top, area.bottom)):
            if board.rows[y][x] == _WALL and has_torch(board, self.decor, (x, y)):
                yield x + 0.5, y + 1.25
            elif prop_at(board, self.decor, (x, y)) == "brazier":
                yield x + 0.5, y + 0.5

    def within(self, margin: int) -> list[tuple[Tile, str]]:
        area = self.tiles.inflate(2 * margin, 2 * margin)
        return [((x, y), self.map[x, y]) for y in range(area.top, area.bottom) for x in range(area.left, area.right)]

    def put(self, name: str, tile: Tile, across: float = 0, down: float = 0, angle: int = 0) -> None:
        found = self.sprites.get((name, angle))
        if found is None:
            made = SPRITES.made
            found = self.sprites[name, angle] = sprite(name, self.size, None, angle)
            if SPRITES.made != made and thread_time() > self.deadline:
                raise OutOfTime
        size = self.size
        x = (tile[0] - self.tiles.x) * size + int(across * size) + found.x
        self.blits.append((found.image, (x, (tile[1] - self.tiles.y) * size + int(down * size) + found.y)))

    def put_turned(self, name: str, tile: Tile, angle: int) -> None:
        """Art that is drawn for a tile's north side, turned to another."""
        self.put(name, tile, *CORNERS[angle], angle)

    def put_variant(self, stem: str, tile: Tile, across: float = 0, down: float = 0, salt: int = 0) -> None:
        self.put(variant(stem, tile, salt), tile, across, down)

    def floor(self, tile: Tile, char: str) -> None:
        x, y = tile
        if char in DOORS:
            char = _INDOORS
        elif char not in (_OUTDOORS, _INDOORS):
            beside = [self.map[x + dx, y + dy] for dx, dy in _AROUND]
            paved = beside.count(_INDOORS) - beside.count(_OUTDOORS)
            char = _INDOORS if paved > 0 or (paved == 0 and char != _TREE and _WALL in beside) else _OUTDOORS
        if char == _INDOORS:
            self.put_variant("terrain/flagstones", tile)
            return
        self.put("terrain/grid", tile)
        self.put_variant("terrain/grass", tile)
        noise = tile_hash(x, y, 1)
        if noise % 6 == 0:
            self.put_variant("terrain/litter", tile, 0.25 + (noise >> 8) % 50 / 100, 0.25 + (noise >> 16) % 50 / 100, 2)
        for (dx, dy), angle in _SIDES.items():
            if self.map[x + dx, y + dy] == _INDOORS:
                self.put_turned("terrain/verge", tile, angle)

    def water_or_pits(self, near: list[tuple[Tile, str]], kind: str) -> None:
        """Water or pits. Blobs on the tiles and on the joins between them are layered to merge into one shape."""
        tiles = [tile for tile, char in near if char == kind]
        spots, middles = [], []
        for x, y in tiles:
            east, south = self.map[x + 1, y] == kind, self.map[x, y + 1] == kind
            if east and south and self.map[x + 1, y + 1] == kind:
                middles.append((x, y))
            if any(self.map[x + dx, y + dy] != kind for dx, dy in _AROUND):
                spots += [((x, y), dx, dy) for dx, dy, joined in ((0, 0, True), (1, 0, east), (0, 1, south)) if joined]
        for layer in _WATER_AND_PIT_LAYERS[kind]:
            for tile, dx, dy in spots:
                self.put_variant(f"terrain/{layer}", tile, (1 + dx) / 2, (1 + dy) / 2, 8 + dx + 2 * dy)
        for tile in middles:
            self.put("terrain/water-open" if kind == _WATER else "terrain/pit-open", tile, 0.5, 0.5)
        if kind == _WATER:
            for tile in tiles:
                self.put_variant("terrain/ripples", tile)
        else:
            for tile in middles:
                self.put_variant("terrain/mist", tile, 0.5, 0.5)

    def bridge(self, near: list[tuple[Tile, str]]) -> None:
        decks = [(tile, self.bridges[tile][1]) for tile, _ in near if tile in self.bridges]
        for tile, _ in decks:
            self.put("terrain/bridge-shadow", tile)
        for tile, eastward in decks:
            self.put_turned(variant("terrain/bridge-planks", tile), tile, 0 if eastward else 90)
        for (x, y), eastward in decks:
            for (dx, dy), angle in _SIDES.items():
                if bool(dy) == eastward and (x + dx, y + dy) not in self.bridges:
                    self.put_turned("terrain/bridge-rail", (x, y), angle)

    def wall_shadows(self, tile: Tile) -> None:
        """The light comes from the upper left."""
        x, y = tile
        north, west, between = (self.map[each] == _WALL for each in ((x, y - 1), (x - 1, y), (x - 1, y - 1)))
        if north:
            self.put("terrain/shadow-north", tile)
        if west:
            self.put("terrain/shadow-west" if between or north else "terrain/shadow-west-tip", tile)
        elif between and not north:
            self.put("terrain/shadow-corner", tile)
        if self.map[x + 1, y] == _WALL:
            self.put("terrain/shadow-east", tile)

    def ground_overlay(self, tile: Tile) -> None:
        x, y = tile
        ground = self.board.grounds[y][x]
        if ground is Ground.OPEN:
            return
        if ground is Ground.TIGHT and self.map[tile] == _OUTDOORS:
            self.put("ground/tight-undercoat", tile)  # or the green would turn it grey
        self.put(f"ground/{ground}", tile)
        for (dx, dy), angle in _SIDES.items():
            beside = x + dx, y + dy
            if self.map[beside] in (_OUTDOORS, _INDOORS, Terrain.OPEN_DOOR) or beside in self.bridges:
                other = self.board.ground(beside)
                if other is Ground.OPEN or (ground is Ground.TIGHT and other is Ground.RESTRICTED):
                    self.put_turned(f"ground/{ground}-edge", tile, angle)

    def among_tight(self, tile: Tile) -> bool:
        """A pillar has no ground, but leaving its tile bare would chequer the overlay."""
        beside = [self.board.ground((tile[0] + dx, tile[1] + dy)) for dx, dy in _SIDES]
        return beside.count(Ground.TIGHT) > beside.count(Ground.RESTRICTED)

    def wall(self, tile: Tile) -> None:
        x, y = tile
        solid = {(dx, dy) for dx, dy in _AROUND if self.map[x + dx, y + dy] == _WALL}
        self.put_variant("terrain/wall-top", tile)
        deep = tuple({(dx, 0), (0, dy), (dx, dy)} <= solid for dy in (-1, 1) for dx in (-1, 1))
        if any(deep):
            place = (x - self.tiles.x) * self.size, (y - self.tiles.y) * self.size
            self.blits.append((_wall_shade(self.size, deep), place))
        faced = (0, 1) not in solid
        if (0, -1) not in solid:
            self.put("terrain/wall-north", tile)
        if faced:
            self.put_variant("terrain/wall-face", tile)
            below, noise = self.map[x, y + 1], tile_hash(x, y, 4)
            if below == _OUTDOORS and noise % 6 == 0:
                self.put_variant("terrain/ivy", tile, salt=5)
            elif below == _INDOORS and noise % 3 == 0 and (x + tile_hash(0, y)) % 4 == 2 and tile not in self.props:
                self.put("terrain/banner", tile)
        for dx, name in ((-1, "terrain/wall-west"), (1, "terrain/wall-east")):
            if (dx, 0) not in solid:
                self.put(f"{name}-short" if faced else name, tile)
            elif not faced and (dx, 1) not in solid:
                self.put(f"{name}-low", tile)
