"""What a screen can ask to have drawn on the board. Marks are plain values: make them afresh each frame."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from game.rules.kit import Kit
from game.rules.level import Side
from game.rules.orders import Action
from game.rules.terrain import Tile
from game.ui.board import palette
from game.ui.board.arrows import ArrowStyle
from game.ui.board.badges import TagStyle
from game.ui.board.faces import Face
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
    colour: Colour = WHITE
    label: str = ""  # under the mark where he stops


@dataclass(frozen=True, slots=True)
class Aim:
    """An arrow to the foe whom a fighter aims at, perhaps with his order's icon on it."""

    fighter: str
    foe: str
    style: ArrowStyle = "own"
    action: Action | None = None


@dataclass(frozen=True, slots=True)
class Tag:
    """An icon and a few words by a fighter. Earlier tags get the better places."""

    fighter: str
    art: str
    texts: tuple[str, ...]  # the fullest first; a later one is used where there is no room for it
    style: TagStyle


@dataclass(frozen=True, slots=True)
class Wounds:
    """The health that a fighter is expected to lose, hatched on his plate."""

    fighter: str
    expected: float


@dataclass(frozen=True, slots=True)
class Threatened:
    """The tiles to which foes can march, shaded, and those that they could then attack, crossed."""

    march: Collection[Tile]
    reach: Collection[Tile]
    side: Side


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
class Badge:
    """A small caption on exactly that point, in tiles."""

    at: tuple[float, float]
    text: str
    colour: Colour = WHITE


@dataclass(frozen=True, slots=True)
class Arrow:
    """A straight arrow from one tile to another."""

    start: Tile
    end: Tile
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
    face: Face | None = None


Mark = (
    Tint | Outline | Label | ReachMark | Threatened | Path | Aim | Tag | Wounds | Link | Pill | Cursor | Heat
    | Selected | Target | Ghost | Badge | Arrow
)  # fmt: skip
