"""Sets of a board's tiles, held as the bits of an integer, so that a search handles a whole ring of tiles at once."""

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache

from game.rules.board import Board
from game.rules.ground import GROUNDS, Ground
from game.rules.terrain import Tile

TileSet = int


class Grid:
    """Set operations on one board. Get one from `grid_of`."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self._stride = board.width + 2
        stride = self._stride
        self._diagonals = [board.entries[shift] for shift in (stride + 1, stride - 1, 1 - stride, -1 - stride)]
        self._steps: dict[Tile, list[tuple[Tile, int]]] = {}
        self.with_neighbours = lru_cache(maxsize=2048)(self._with_neighbours)
        self._regions: list[TileSet] = []
        self.floor: TileSet = board.entries[1]

    def place(self, tile: Tile) -> int:
        """Which bit stands for the tile."""
        return tile[1] * self._stride + tile[0]

    def set_of(self, tiles: Iterable[Tile]) -> TileSet:
        bits = 0
        for x, y in tiles:
            bits |= 1 << y * self._stride + x
        return bits

    def has(self, tiles: TileSet, tile: Tile) -> bool:
        return tiles >> tile[1] * self._stride + tile[0] & 1 == 1

    def first_in(self, tiles: TileSet, path: Iterable[Tile]) -> int:
        """Which step of the path, from 1, is the first on one of those tiles; 0 if none is."""
        for step, (x, y) in enumerate(path, 1):
            if tiles >> y * self._stride + x & 1:
                return step
        return 0

    def last(self, tiles: TileSet) -> Tile:
        """The last of them in reading order."""
        y, x = divmod(tiles.bit_length() - 1, self._stride)
        return x, y

    def steps(self, tile: Tile) -> list[tuple[Tile, int]]:
        """Each step from a tile, with its `place`. Straight steps come first, which keeps a band in its lanes."""
        if tile not in self._steps:
            steps = sorted(self.board.steps(tile), key=lambda step: step[0] != tile[0] and step[1] != tile[1])
            self._steps[tile] = [(step, self.place(step)) for step in steps]
        return self._steps[tile]

    def _with_neighbours(self, tile: Tile) -> tuple[TileSet, TileSet]:
        """That tile alone, and the tiles one step from it."""
        return self.set_of([tile]), self.set_of(self.board.steps(tile))

    def around(self, tiles: TileSet) -> TileSet:
        """The tiles one step from any of these."""
        stride, (south_east, south_west, north_east, north_west) = self._stride, self._diagonals
        east, west = tiles << 1, tiles >> 1
        south, north = tiles << stride, tiles >> stride
        straight = (east | west | south | north) & self.floor
        down = south << 1 & south_east | south >> 1 & south_west
        return straight | down | east >> stride & north_east | north >> 1 & north_west

    def pieces(self, tiles: TileSet) -> Iterator[TileSet]:
        """The connected parts of a set."""
        while tiles:
            piece = self._piece(tiles & -tiles, tiles)
            tiles ^= piece
            yield piece

    def region(self, tile: Tile) -> TileSet:
        """The tiles that can be walked to from this one."""
        place = self.place(tile)
        for region in self._regions:
            if region >> place & 1:
                return region
        self._regions.append(self._piece(1 << place, self.floor))
        return self._regions[-1]

    def _piece(self, piece: TileSet, tiles: TileSet) -> TileSet:
        while (grown := self.around(piece) & tiles | piece) != piece:
            piece = grown
        return piece

    @cached_property
    def grounds(self) -> dict[Ground, TileSet]:
        def tiles_of(ground: Ground) -> TileSet:
            kinds = (ground, None) if ground is Ground.TIGHT else (ground,)  # a shut door has none until it opens
            rows = ("".join("1" if each in kinds else "0" for each in row) for row in self.board.grounds)
            return int("00".join(rows)[::-1], 2) & self.floor

        return {ground: tiles_of(ground) for ground in GROUNDS}


@lru_cache(maxsize=8)
def grid_of(board: Board) -> Grid:
    return Grid(board)
