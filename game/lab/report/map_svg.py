"""Maps and heat maps as SVG. One tile is one unit, and the colours are in `assets/report.css`."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from xml.etree.ElementTree import Element

from game.design.notes import ground_rows
from game.lab.report.markup import Child, tag
from game.lab.report.tables import round_step
from game.rules.level import Fighter, Level, Side
from game.rules.notation import kit_text
from game.rules.terrain import Terrain, Tile

_LARGEST_TILE = 44  # pixels
_MOST_COORDINATES = 30  # along an edge


def _tiles_path(rows: Sequence[str], chars: str) -> str:
    """A path that covers every tile of those kinds."""
    pattern = re.compile(f"[{re.escape(chars)}]+")
    runs = ((found.start(), y, len(found[0])) for y, row in enumerate(rows) for found in pattern.finditer(row))
    return "".join(f"M{x} {y}h{length}v1h-{length}z" for x, y, length in runs)


def _discs_path(rows: Sequence[str], char: str, radius: float) -> str:
    tiles = ((x, y) for y, row in enumerate(rows) for x, here in enumerate(row) if here == char)
    arc = f"a{radius} {radius} 0 1 0"
    return "".join(f"M{x + 0.5 - radius:g} {y + 0.5}{arc} {2 * radius} 0{arc} {-2 * radius} 0z" for x, y in tiles)


class MapRenderer:
    """Defines each map's terrain once per page, for all its pictures to reuse. Add `definitions` to the page last."""

    def __init__(self) -> None:
        self._numbers: dict[tuple[str, ...], int] = {}

    def definitions(self) -> Element:
        groups = (tag("g", _terrain(rows), id=f"map{number}") for rows, number in self._numbers.items())
        return tag("svg.definitions", tag("defs", groups), aria_hidden="true")

    def ground(self, level: Level) -> Element:
        """The map with its ground, its goals, the tiles that set events off, and its fighters."""
        rows = ground_rows(level.board)
        grounds = (tag(f"path.{name}", d=_tiles_path(rows, name[0].upper())) for name in ("tight", "restricted"))
        men = (_fighter_marker(level, fighter) for fighter in level.fighters)
        return self._picture(level, "The map", grounds, _goal_marks(level), _trigger_marks(level), men)

    def heat(self, level: Level, side: Side, counts: Mapping[Tile, int], battles: int, label: str) -> Element:
        most = max(counts.values(), default=1)
        tiles: Iterable[Element] = (
            tag(
                "rect",
                tag("title", f"[{x}, {y}]: {count / battles:.2g} a battle"),
                x=x,
                y=y,
                width=1,
                height=1,
                opacity=0.1 + 0.9 * (count / most) ** 0.6,
            )
            for (x, y), count in counts.items()
        )
        return self._picture(level, label, tag(f"g.heat.{side}", tiles))

    def marked(self, level: Level, label: str, marks: Iterable[tuple[str, Tile]] = (), under: Child = None) -> Element:
        """The map and its fighters, with coordinates, and a labelled ring on each marked tile."""
        labels = defaultdict(list)
        for text, tile in marks:
            labels[tile].append(text)
        rings = (
            tag(
                "g.mark",
                tag("circle", cx=x + 0.5, cy=y + 0.5, r=0.47),
                tag("text.long" if len(text) > 2 else "text", text, x=x + 0.5, y=y + 0.5, dy=".35em"),
            )
            for (x, y), texts in labels.items()
            for text in [",".join(texts)]
        )
        width, height = level.board.width, level.board.height
        step = round_step(max(width, height), _MOST_COORDINATES)
        size = 0.45 * max(1, max(width, height) / _MOST_COORDINATES)
        numbers = [tag("text", str(x), x=x + 0.5, y=-0.4 * size) for x in range(0, width, step)]
        numbers += [tag("text", str(y), x=-size, y=y + 0.5 + size / 3) for y in range(0, height, step)]
        men = (_fighter_marker(level, fighter) for fighter in level.fighters)
        picture = self._picture(
            level, label, under, _goal_marks(level), men, rings, tag("g.coordinates", numbers, font_size=size)
        )
        picture.set("viewBox", f"{-2 * size:g} {-2 * size:g} {width + 2 * size:g} {height + 2 * size:g}")
        return picture

    def _picture(self, level: Level, label: str, *layers: Child) -> Element:
        number = self._numbers.setdefault(level.map, len(self._numbers))
        width, height = level.board.width, level.board.height
        return tag(
            "svg.map",
            tag("use", href=f"#map{number}"),
            layers,
            viewBox=f"0 0 {width} {height}",
            style=f"max-width:{width * _LARGEST_TILE}px",
            role="img",
            aria_label=label,
        )


def _terrain(rows: tuple[str, ...]) -> Iterator[Element]:
    width, height = len(rows[0]), len(rows)
    yield tag("rect.outdoors", width=width, height=height)
    yield tag("path.indoors", d=_tiles_path(rows, Terrain.INDOORS + Terrain.PILLAR + Terrain.OPEN_DOOR))
    yield tag("path.water", d=_tiles_path(rows, Terrain.WATER))
    lines = [f"M{x} 0v{height}" for x in range(1, width)] + [f"M0 {y}h{width}" for y in range(1, height)]
    yield tag("path.lines", d="".join(lines))
    yield tag("path.pit", d=_tiles_path(rows, Terrain.PIT))
    yield tag("path.wall", d=_tiles_path(rows, Terrain.WALL))
    yield tag("path.pillar", d=_discs_path(rows, Terrain.PILLAR, 0.38))
    yield tag("path.tree", d=_discs_path(rows, Terrain.TREE, 0.45))
    for name, char in (("door", Terrain.SHUT_DOOR), ("door.ajar", Terrain.OPEN_DOOR), ("low", Terrain.LOW_BARRIER)):
        if path := _tiles_path(rows, char):
            yield tag(f"path.{name}", tag("title", char.noun.capitalize()), d=path)


def _goal_marks(level: Level) -> Iterator[Element]:
    for x, y in dict.fromkeys(tile for objective in level.objectives for tile in objective.goal):
        yield tag("rect.goal", tag("title", "Goal"), x=x + 0.1, y=y + 0.1, width=0.8, height=0.8)


def _trigger_marks(level: Level) -> Iterator[Element]:
    for number, event in enumerate(level.events, 1):
        for x, y in event.enters.tiles if event.enters else ():
            yield tag("circle.trigger", tag("title", f"Sets off event {number}"), cx=x + 0.5, cy=y + 0.5, r=0.2)


def _fighter_marker(level: Level, fighter: Fighter) -> Element:
    """Red is a disc and blue a diamond, so that they differ in grey too. One who arrives later is pale."""
    x, y = fighter.at[0] + 0.5, fighter.at[1] + 0.5
    text, style = f"{fighter.name or fighter.side.capitalize()}: {kit_text(fighter.kit)}, {fighter.stance}", "figure"
    if fighter.group in level.late_groups:
        round_, style = level.late_groups[fighter.group], "figure.late"
        text += f"; arrives after round {round_}" if round_ else "; hidden until an event brings him in"
    title = tag("title", text)
    if fighter.side == "red":
        return tag(f"circle.{style}.red", title, cx=x, cy=y, r=0.36)
    return tag(f"path.{style}.blue", title, d=f"M{x} {y - 0.44:g}l.44 .44-.44 .44-.44-.44z")
