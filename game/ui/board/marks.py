"""What a screen can ask to have drawn on the board. Marks are plain values: make them afresh each frame."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from game.rules import reach
from game.rules.ground import RANGE_NAMES
from game.rules.kit import Kit
from game.rules.level import Side
from game.rules.orders import Action
from game.rules.terrain import Tile
from game.rules.view import View
from game.text.numbers import plural
from game.ui.board import palette
from game.ui.board.palette import Colour

GOLD, WHITE, GOOD, BAD = palette.GOLD, palette.WHITE, palette.GOOD, palette.BAD
RED, BLUE = palette.RED, palette.BLUE


@dataclass(frozen=True, slots=True)
class Tint:
    """Translucent colour over tiles. A colour with no alpha gets a default one."""

    tiles: Collection[Tile]
    colour: Colour = WHITE


@dataclass(frozen=True, slots=True)
class Outline:
    """A line round the edge of a set of tiles."""

    tiles: Collection[Tile]
    colour: Colour = WHITE


@dataclass(frozen=True, slots=True)
class Label:
    """A few characters in the middle of a tile."""

    tile: Tile
    text: str
    colour: Colour = WHITE


@dataclass(frozen=True, slots=True)
class ReachMark:
    """The tiles that a fighter could attack, each with its range modifier: from `at`, or else from where he stands."""

    fighter: str
    at: Tile | None = None


@dataclass(frozen=True, slots=True)
class Path:
    """A march. Steps beyond `stop` are left for later rounds."""

    start: Tile
    steps: Sequence[Tile]
    stop: Tile | None = None  # None: the last step
    halted: bool = False  # it is a foe's reach that stops him
    faint: bool = False


@dataclass(frozen=True, slots=True)
class OrderArrow:
    """An order's icon, on an arrow to the foe if it has one."""

    fighter: str
    action: Action
    foe: str | None = None
    faint: bool = False


@dataclass(frozen=True, slots=True)
class Link:
    """An Engagement, perhaps with a caption."""

    fighter: str
    foe: str
    label: str = ""
    strong: bool = True


@dataclass(frozen=True, slots=True)
class Pill:
    """A caption near a tile, kept off the figures."""

    tile: Tile
    text: str
    colour: Colour = WHITE


@dataclass(frozen=True, slots=True)
class Cursor:
    tile: Tile


@dataclass(frozen=True, slots=True)
class Heat:
    """A tint that is strongest on the tile with the highest value."""

    values: Mapping[Tile, float]
    colour: Colour = BAD


@dataclass(frozen=True, slots=True)
class Selected:
    fighter: str


@dataclass(frozen=True, slots=True)
class Target:
    fighter: str


@dataclass(frozen=True, slots=True)
class Ghost:
    """A see-through figure, where one might be put."""

    kit: Kit
    side: Side
    tile: Tile


Mark = Tint | Outline | Label | ReachMark | Path | OrderArrow | Link | Pill | Cursor | Heat | Selected | Target | Ghost

_REACH_WORDS = {
    reach.Reach.EVEN: "",
    reach.Reach.AT_BAY: " · at bay",
    reach.Reach.HOLDING: " · foe at bay",
    reach.Reach.INSIDE: " · inside",
    reach.Reach.CROWDED: " · foe inside",
}


def link_label(view: View, fighter: str, foe: str) -> str:
    """`3 tiles, Open range · at bay`, as the first of them sees it. Empty if they are not engaged."""
    pair = view.engagements.get(fighter, {}).get(foe)
    if pair is None:
        return ""
    distance = pair.footing.gap.distance
    span = plural(distance, "tile")
    if view.level.rules.options.ranges:
        span = f"{span}, {RANGE_NAMES[distance]} range"
    return span + _REACH_WORDS[pair.footing.reach]
