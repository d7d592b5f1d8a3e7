"""A level as it was read, with whatever is wrong in its file."""

import warnings
from collections.abc import Iterable
from dataclasses import dataclass, replace

from game.errors import AtBayError, AtBayWarning, spelt_out
from game.files.storage import NewerFile
from game.rules.kit import Kit
from game.rules.level import Level
from game.rules.terrain import Terrain, Tile

FORMAT = 2
MOST_TILES = 256  # across, and down
MOST_FIGHTERS = 200
MOST_WEAPONS = 200
MOST_ROUNDS = 10_000
MOST_BYTES = 1 << 20
MOST_FAULTS = 200
PADDING = " "  # pads a draft's short rows
PLACEHOLDER_WEAPON = "dagger"


def one_of(key: str) -> str:
    """What a message calls one of a file's `[[key]]` tables."""
    return {"band": "band member", "enemies": "enemy"}.get(key) or key.removesuffix("s")


@dataclass(frozen=True, slots=True)
class FileFault:
    file: str
    line: int | None
    place: tuple[str | int, ...]  # the path of keys, as in `game.rules.faults.Fault`
    cause: str  # the whole message, including any suggestion
    tile: Tile | None = None
    nearest: str | None = None

    def __str__(self) -> str:
        place = self.place
        if len(place) > 1 and isinstance(place[1], int):
            place = (f"{one_of(str(place[0]))} {place[1] + 1}", *place[2:])
        keys = ", ".join(key for key in place if isinstance(key, str))
        source = ", ".join(filter(None, (self.file, f"line {self.line}" if self.line else "")))
        return spelt_out(": ".join(filter(None, (source, keys, self.cause))))


class LevelError(AtBayError):
    def __init__(self, faults: Iterable[FileFault]) -> None:
        self.faults = tuple(faults)
        super().__init__(self.faults)

    def __str__(self) -> str:
        return "\n".join(map(str, self.faults))


class NewerLevel(LevelError, NewerFile):
    """A later version of the game wrote this level."""


@dataclass(frozen=True)
class Draft:
    """A level with its faults. `level` keeps unknown tiles and weapons as typed, and guesses other faulty values."""

    level: Level
    faults: tuple[FileFault, ...] = ()
    text: str = ""
    file: str = ""
    encoding_warning: str = ""  # if the file is not Unicode

    @property
    def lacks_only_fighters(self) -> bool:
        """Whether the only faults are sides with no fighters, as in a newly imported map."""
        return bool(self.faults) and all(fault.cause.endswith("has no fighters") for fault in self.faults)

    def warn(self) -> None:
        if self.encoding_warning:
            warnings.warn(f"{self.file}: {self.encoding_warning}", AtBayWarning, stacklevel=3)

    def faultless(self) -> Level:
        if self.faults:
            raise LevelError(self.faults)
        return self.level


def drawable(level: Level) -> Level:
    """A draft's level with walls for its unknown tiles and daggers for its unknown weapons."""
    unknown = dict.fromkeys(map(ord, set("".join(level.map)) - set(Terrain)), Terrain.WALL.value)
    known = level.rules.by_id

    def with_known_weapons(kit: Kit) -> Kit:
        return replace(
            kit,
            weapon=kit.weapon if kit.weapon in known else PLACEHOLDER_WEAPON,
            sidearm=kit.sidearm if kit.sidearm is None or kit.sidearm in known else PLACEHOLDER_WEAPON,
            off_hand=kit.off_hand if kit.off_hand is None or kit.off_hand in known else PLACEHOLDER_WEAPON,
            skills=kit.skills and tuple(skill for skill in kit.skills if skill.weapon in known),
        )

    fighters = tuple(replace(fighter, kit=with_known_weapons(fighter.kit)) for fighter in level.fighters)
    return replace(level, map=tuple(row.translate(unknown) for row in level.map), fighters=fighters)
