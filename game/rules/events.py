"""What happened in a round, in order. Events are plain data, with no words or pixels.

The Speed roll is not among them: it comes before the orders, and is stored in the round's `State`.
"""

from dataclasses import dataclass
from typing import Literal

from game.rules.level import Side
from game.rules.orders import Action
from game.rules.terrain import Tile

Term = tuple[str, int]
"""A named modifier. See `game.rules.opposed` for the names."""


@dataclass(frozen=True, slots=True)
class Throw:
    """One fighter's half of an opposed test."""

    fighter: str
    action: Action | None  # None: he aimed elsewhere or nowhere, and is distracted
    weapon: str
    die: int
    terms: tuple[Term, ...]
    total: int
    ready: bool
    can_attack: bool


@dataclass(frozen=True, slots=True)
class Tested:
    """An opposed test. All of a round's tests come first; later events name the pair they follow from."""

    first: Throw
    second: Throw
    distance: int
    winner: str | None  # None on a tie, or when the higher total is a distracted fighter's
    levels: int
    kind: Literal["tested"] = "tested"


@dataclass(frozen=True, slots=True)
class Wounded:
    fighter: str
    by: str
    weapon: str
    distance: int
    hits: int
    damage: int  # of the first hit
    health: int  # left after them, 0 at least
    falloff: int = 0  # how much less each further hit does
    riposte: bool = False  # the hits are the spare levels of a Set up
    kind: Literal["wounded"] = "wounded"

    @property
    def damages(self) -> tuple[int, ...]:
        """Of each hit in turn."""
        return self.damage, *(self.damage - self.falloff for _ in range(1, self.hits))

    @property
    def total(self) -> int:
        return self.damage + (self.hits - 1) * (self.damage - self.falloff)


@dataclass(frozen=True, slots=True)
class Shaken:
    """Tricked, rushed or fended off: his edge is the worse next round."""

    fighter: str
    by: str
    action: Action
    kind: Literal["shaken"] = "shaken"


StepCause = Literal["close", "withdraw", "rush", "driven", "trade", "march"]


@dataclass(frozen=True, slots=True)
class Stepped:
    """One step. Two that happen at once, in a shove or a trade of places, are adjacent events."""

    fighter: str
    start: Tile
    end: Tile
    cause: StepCause
    other: str | None = None  # the foe of the exchange, or the friend he trades places with
    kind: Literal["stepped"] = "stepped"


@dataclass(frozen=True, slots=True)
class GotInside:
    fighter: str
    foe: str
    kind: Literal["got-inside"] = "got-inside"


@dataclass(frozen=True, slots=True)
class Foiled:
    """An order that came to nothing, though no test was lost."""

    fighter: str
    action: Action
    # no-room: the step is impossible; fallen: he or the foe fell; pinned: a foe aimed at a marcher
    cause: Literal["no-room", "fallen", "pinned"]
    foe: str | None = None
    kind: Literal["foiled"] = "foiled"


@dataclass(frozen=True, slots=True)
class Fell:
    fighter: str
    at: Tile
    by: str
    pit: bool = False  # if so, `at` is the pit
    kind: Literal["fell"] = "fell"


@dataclass(frozen=True, slots=True)
class Rearmed:
    fighter: str
    action: Action  # Draw or Pick up
    weapon: str
    dropped: str | None
    at: Tile
    kind: Literal["rearmed"] = "rearmed"


@dataclass(frozen=True, slots=True)
class Engaged:
    fighter: str
    foe: str
    kind: Literal["engaged"] = "engaged"


@dataclass(frozen=True, slots=True)
class Parted:
    """An Engagement ended while both still stand on the board."""

    fighter: str
    foe: str
    kind: Literal["parted"] = "parted"


@dataclass(frozen=True, slots=True)
class SetUp:
    """He Set up undisturbed, and has an edge next round."""

    fighter: str
    kind: Literal["set-up"] = "set-up"


@dataclass(frozen=True, slots=True)
class Escaped:
    fighter: str
    at: Tile
    kind: Literal["escaped"] = "escaped"


@dataclass(frozen=True, slots=True)
class DoorMoved:
    at: Tile
    open: bool
    fighter: str | None = None  # None: a level's event moved it
    kind: Literal["door-moved"] = "door-moved"


@dataclass(frozen=True, slots=True)
class DoorStruck:
    fighter: str
    at: Tile
    weapon: str
    damage: int
    strength: int  # left. At 0 the door is broken, and open for good; no DoorMoved follows.
    kind: Literal["door-struck"] = "door-struck"


@dataclass(frozen=True, slots=True)
class DoorFoiled:
    """A Door order that failed: he was wounded or driven back, or somebody stood in the door that he would shut."""

    fighter: str
    at: Tile
    cause: Literal["wounded", "driven", "blocked"]
    kind: Literal["door-foiled"] = "door-foiled"


@dataclass(frozen=True, slots=True)
class Arrived:
    """He comes on to the board. A group's arrivals are adjacent events."""

    fighter: str
    at: Tile
    kind: Literal["arrived"] = "arrived"


@dataclass(frozen=True, slots=True)
class Announced:
    """The message of a level's event. It is a user's text."""

    message: str
    kind: Literal["announced"] = "announced"


@dataclass(frozen=True, slots=True)
class Result:
    """The end of the battle: its last event, and part of its last `State`."""

    winner: Side | None
    cause: Literal["rout", "objective", "round-limit"]
    rounds: int
    kind: Literal["result"] = "result"


Event = (
    Tested
    | Wounded
    | Shaken
    | Stepped
    | GotInside
    | Foiled
    | Fell
    | Rearmed
    | Engaged
    | Parted
    | SetUp
    | Escaped
    | DoorMoved
    | DoorStruck
    | DoorFoiled
    | Arrived
    | Announced
    | Result
)
