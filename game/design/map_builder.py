"""A map under construction."""

from collections.abc import Iterable, Iterator

from game.rules.terrain import Terrain, Tile


def block(left: int, top: int, width: int, height: int) -> list[Tile]:
    return [(x, y) for y in range(top, top + height) for x in range(left, left + width)]


class MapBuilder:
    """Painting beyond the edge does nothing."""

    def __init__(self, width: int, height: int, terrain: Terrain) -> None:
        self.width, self.height = width, height
        self._rows = [[terrain] * width for _ in range(height)]

    def __contains__(self, tile: Tile) -> bool:
        return 0 <= tile[0] < self.width and 0 <= tile[1] < self.height

    def __iter__(self) -> Iterator[Tile]:
        return iter(block(0, 0, self.width, self.height))

    def __getitem__(self, tile: Tile) -> Terrain:
        return self._rows[tile[1]][tile[0]]

    def paint(self, terrain: Terrain, tiles: Iterable[Tile]) -> None:
        for tile in tiles:
            if tile in self:
                self._rows[tile[1]][tile[0]] = terrain

    def room(self, left: int, top: int, width: int, height: int, floor: Terrain = Terrain.INDOORS) -> None:
        """A floor of that size, with a wall round it."""
        self.paint(Terrain.WALL, block(left - 1, top - 1, width + 2, height + 2))
        self.paint(floor, block(left, top, width, height))

    def mirror(self) -> None:
        """Make the east half the image of the west."""
        half = self.width // 2
        for row in self._rows:
            row[self.width - half :] = reversed(row[:half])

    def rows(self) -> tuple[str, ...]:
        return tuple("".join(row) for row in self._rows)
