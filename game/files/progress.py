"""How far the campaign has got: the band, what it has earned, and the battles won."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from game.files import storage
from game.files.migrations import unchanged
from game.rules.kit import Kit, kit_faults
from game.rules.ruleset import Ruleset
from game.rules.terrain import Tile

SUFFIX = ".progress.json"
MOST_POINTS = 9_999
_RULES = Ruleset()


@dataclass(frozen=True, slots=True)
class Member:
    name: str
    kit: Kit  # as armed now, with the skills for every weapon
    owns_shield: bool = False
    banked: dict[str, int] = field(default_factory=dict)  # points not yet spent, by weapon

    def __post_init__(self) -> None:
        if fault := next(kit_faults(_RULES, self.kit), None):
            raise ValueError(fault[1])
        if self.kit.skills is None:
            raise ValueError("the kit has no skills")
        for weapon, points in self.banked.items():
            if weapon not in _RULES.by_id:
                raise ValueError(f"there is no weapon {weapon[:40]!r} to have points with")
            _check_count("banked points", points)


@dataclass(frozen=True, slots=True)
class Victory:
    battle: str
    rounds: int
    setbacks: int = 0  # failed attempts before the win
    earned: dict[str, tuple[str, ...]] = field(default_factory=dict)  # for each survivor, the weapons he hit with
    fallen: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Progress:
    run: str  # an id that ties saved battles to this playthrough
    band: tuple[Member, ...]
    attempt: int = 0  # battles ended or given up so far; a saved battle is valid only if it stores this number
    victories: tuple[Victory, ...] = ()
    setbacks: int = 0  # failed attempts at the next battle
    practice: int = 0  # the band's own points, not yet given to anyone
    places: dict[str, Tile] = field(default_factory=dict)  # where each member deploys in the next battle
    untold: bool = False  # the last victory's rewards are given, but have not been shown

    def __post_init__(self) -> None:
        if not self.band or len({member.name for member in self.band}) != len(self.band):
            raise ValueError("the band needs fighters, each with a name of his own")
        for what, count in (("practice", self.practice), ("setbacks", self.setbacks)):
            _check_count(what, count)

    def member(self, name: str) -> Member:
        return next(member for member in self.band if member.name == name)


def _check_count(what: str, count: int) -> None:
    if not 0 <= count <= MOST_POINTS:
        raise ValueError(f"{what} must be from 0 to {MOST_POINTS}")


FORMAT = storage.Format("progress", Progress, number=2, migrations={1: unchanged})
read, write = FORMAT.read, FORMAT.write


def path() -> Path:
    return storage.data_folder() / f"campaign{SUFFIX}"


def load() -> Progress | None:
    """None if no campaign has been begun. Raises StorageError for a file that is damaged or newer."""
    return read(path()) if os.path.exists(path()) else None
