"""Level templates: red defends a position in the west, and blue attacks from the east."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from math import ceil, isqrt
from typing import NamedTuple

from game.design.bands import Band, check_sizes
from game.design.map_builder import MapBuilder, block
from game.errors import AtBayError
from game.files.levels import MOST_ROUNDS
from game.rules.faults import MOST_STRENGTH
from game.rules.level import Door, Fighter, Level, Stance
from game.rules.notation import squash, suggestion
from game.rules.ruleset import Ruleset
from game.rules.terrain import Terrain, Tile

_APPROACH = 4  # tiles between the attackers and the entrance, so that nobody starts engaged
_ENTRANCE_DEPTH = 2  # how deep in a passage a fighter must stand to be out of reach from outside


@dataclass(frozen=True, slots=True)
class Parameter:
    """A whole number. A switch is one that runs from 0 (off) to 1 (on)."""

    name: str
    label: str
    default: int
    least: int
    most: int

    @property
    def switch(self) -> bool:
        return (self.least, self.most) == (0, 1)


class TemplateMap(NamedTuple):
    """A map, and each side's starting tiles, front fighter first."""

    builder: MapBuilder
    red: list[Tile]
    blue: list[Tile]
    doors: tuple[Door, ...] = ()


@dataclass(frozen=True, slots=True)
class Template:
    name: str
    summary: str
    parameters: tuple[Parameter, ...]
    draw: Callable[..., TemplateMap]  # takes the size of each band, then the parameters by name
    stance: Stance = "hold"


@dataclass(frozen=True)
class Design:
    """A template, filled in. Parameters left out of `values` take their defaults."""

    template: str
    red: Band
    blue: Band
    values: Mapping[str, int] = field(default_factory=dict)
    round_limit: int | None = None
    rules: Ruleset = field(default_factory=Ruleset)

    def level(self) -> Level:
        """Build a valid level, or raise an AtBayError that lists every value out of bounds."""
        template = template_named(self.template)
        values = self._checked_values(template)
        drawn = template.draw(len(self.red), len(self.blue), **values)
        red = (Fighter("red", at, kit, stance=template.stance) for kit, at in zip(self.red, drawn.red, strict=False))
        blue = (Fighter("blue", at, kit) for kit, at in zip(self.blue, drawn.blue, strict=False))
        return Level(
            drawn.builder.rows(),
            (*red, *blue),
            name=template.name.capitalize(),
            briefing=f"Red holds the {template.name}. Blue must take it before the round limit.",
            round_limit=self.round_limit,
            defender="red",
            rules=self.rules,
            doors=drawn.doors,
        )

    def _checked_values(self, template: Template) -> dict[str, int]:
        check_sizes(len(self.red), len(self.blue))
        known = {parameter.name: parameter for parameter in template.parameters}
        faults = []
        for name, value in self.values.items():
            if (bounds := known.get(name)) is None:
                faults.append(f"a {template.name} has no {name}; it has {', '.join(known)}")
            elif not bounds.least <= value <= bounds.most:
                faults.append(f"a {template.name}'s {name} is from {bounds.least} to {bounds.most}, not {value}")
        if self.round_limit is not None and not 1 <= self.round_limit <= MOST_ROUNDS:
            faults.append(f"the round limit is from 1 to {MOST_ROUNDS:,}, not {self.round_limit}")
        if faults:
            raise AtBayError("\n".join(faults))
        return {name: self.values.get(name, parameter.default) for name, parameter in known.items()}


def template_named(name: str) -> Template:
    if found := TEMPLATES.get(squash(name)):
        return found
    raise AtBayError(f"there is no template '{name}'{suggestion(name, TEMPLATES)}. Choose from {_NAMES}")


def _ranks(columns: Sequence[int], top: int, height: int) -> list[Tile]:
    """Tiles column by column, each column filled from its middle outwards."""
    rows = sorted(range(top, top + height), key=lambda y: abs(2 * (y - top) + 1 - height))
    return [(x, y) for x in columns for y in rows]


def _frontage(count: int, least: int) -> int:
    """How many stand abreast in the open: enough to keep a large band roughly square."""
    return max(least, isqrt(count) + 1)


def _attackers(builder: MapBuilder, count: int, edge: int, abreast: int) -> list[Tile]:
    return _ranks(range(edge + _APPROACH, builder.width), (builder.height - abreast) // 2, abreast)[:count]


def _passage(
    red: int, blue: int, width: int, length: int, beside: Terrain, floor: Terrain, walled: bool, door: int = 0
) -> TemplateMap:
    """Two open areas joined by one passage. Red stands in it, and those who do not fit stand behind.

    `door` is the strength of the doors that red has barred across its far end; with 0 there are none.
    """
    span = _frontage(max(red, blue), width + 2)
    span += (span - width) % 2
    height, top = span + 4, (span + 4 - width) // 2
    start = max(4, ceil(red / span)) + 1
    end = start + length
    builder = MapBuilder(end + _APPROACH + ceil(blue / span) + 1, height, Terrain.OUTDOORS)
    builder.paint(beside, block(start, 0, length, height))
    if walled:
        builder.room(1, 1, start - 1, height - 2, floor)
    builder.paint(floor, block(start, top, length, width))
    depth = max(1, min(length - _ENTRANCE_DEPTH, max(length // 2, ceil(red / width))))
    doors = tuple(Door(tile, "red", door) for tile in block(end - 1, top, 1, width)) if door else ()
    if doors:
        builder.paint(Terrain.SHUT_DOOR, (each.at for each in doors))
        depth = min(depth, length - 1)
    defenders = _ranks(range(start + depth - 1, start - 1, -1), top, width) + _ranks(range(start - 1, 0, -1), 2, span)
    return TemplateMap(builder, defenders, _attackers(builder, blue, end, span), doors)


def _floor(roof: int) -> Terrain:
    return Terrain.INDOORS if roof else Terrain.OUTDOORS


def _corridor(red: int, blue: int, width: int, length: int, roof: int, door: int) -> TemplateMap:
    return _passage(red, blue, width, length, Terrain.WALL, _floor(roof), walled=True, door=door)


def _bridge(red: int, blue: int, width: int, length: int, pit: int) -> TemplateMap:
    return _passage(red, blue, width, length, Terrain.PIT if pit else Terrain.WATER, Terrain.OUTDOORS, walled=False)


def _room(red: int, blue: int, width: int, length: int, doors: int, pillars: int, roof: int) -> TemplateMap:
    """The east door is wide, so that the fight is for the room and not for its doorway."""
    abreast = _frontage(blue, 3)
    height = max(width + 6, abreast + 2)
    top = (height - width) // 2
    builder = MapBuilder(length + 2 + _APPROACH + ceil(blue / abreast) + 1, height, Terrain.OUTDOORS)
    floor = _floor(roof)
    builder.room(1, top, length, width, floor)
    gate = min(width, 4 - width % 2)
    builder.paint(floor, block(length + 1, top + (width - gate) // 2, 1, gate))
    for y in (top - 1, top + width)[: doors - 1]:
        builder.paint(floor, block(1 + (length - 2) // 2, y, 2, 1))
    if pillars:
        rows = {y for near in range(1, (width - 1) // 2, 3) for y in (top + near, top + width - 1 - near)}
        builder.paint(Terrain.PILLAR, ((x, y) for x in range(2, length, 3) for y in rows))
    front = (length + 1) // 2
    columns = [*range(front, 0, -1), *range(front + 1, length + 1)]
    defenders = [tile for tile in _ranks(columns, top, width) if builder[tile] is floor]
    if len(defenders) < red:
        raise AtBayError(
            f"a room of {width} by {length} has floor for {len(defenders)} defenders, not {red}: enlarge it"
        )
    return TemplateMap(builder, defenders, _attackers(builder, blue, length + 2, abreast))


def _field(red: int, blue: int, width: int, length: int) -> TemplateMap:
    abreast = [min(width, _frontage(count, 8)) for count in (red, blue)]
    front, behind = ceil(red / abreast[0]) + 1, ceil(blue / abreast[1]) + 2
    builder = MapBuilder(front + 1 + length + behind, width, Terrain.OUTDOORS)
    defenders = _ranks(range(front, -1, -1), (width - abreast[0]) // 2, abreast[0])
    return TemplateMap(builder, defenders, _attackers(builder, blue, front + 1 + length - _APPROACH, abreast[1]))


def _size_parameters(width: tuple[str, int, int], length: tuple[str, int, int]) -> tuple[Parameter, Parameter]:
    """Each argument is (label, default, minimum). The maximums keep any two bands within the map size limit."""
    return Parameter("width", *width, 64), Parameter("length", *length, 128)


_ROOF = Parameter("roof", "Indoors", 1, 0, 1)
DOOR = Parameter("door", "Barred door's strength", 0, 0, MOST_STRENGTH)
TEMPLATES = {
    template.name: template
    for template in (
        Template(
            "corridor",
            "A passage from a yard to a guardroom. Red stands in ranks halfway along it.",
            (*_size_parameters(("Width", 2, 1), ("Length", 8, 1)), _ROOF, DOOR),
            _corridor,
        ),
        Template(
            "doorway",
            "A gap in a wall. Red stands in it, with the rest of the band behind.",
            (*_size_parameters(("Width of the door", 1, 1), ("Thickness of the wall", 1, 1)), _ROOF, DOOR),
            _corridor,
        ),
        Template(
            "room",
            "A hall with a wide door, and up to two side doors. Red stands across its middle.",
            (
                *_size_parameters(("Width", 7, 2), ("Length", 9, 2)),
                Parameter("doors", "Doors", 1, 1, 3),
                Parameter("pillars", "Pillars", 0, 0, 1),
                _ROOF,
            ),
            _room,
        ),
        Template(
            "bridge",
            "As narrow as a corridor, but Open ground. Red stands in ranks halfway across.",
            (*_size_parameters(("Width", 2, 1), ("Length", 8, 1)), Parameter("pit", "Over a pit", 0, 0, 1)),
            _bridge,
        ),
        Template(
            "field",
            "Open ground. Red waits in line until blue is near.",
            _size_parameters(("Width", 11, 2), ("Tiles between the lines", 10, _APPROACH)),
            _field,
            "guard",
        ),
    )
}
_NAMES = ", ".join(TEMPLATES)
