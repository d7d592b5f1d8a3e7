"""How far a campaign has got: the band, what it owns and has suffered, and the battles won."""

import os
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal, get_args

from game.files import storage
from game.files.migrations import forgiving_and_not_outfitted
from game.rules.items import ITEMS, RULES, items_of
from game.rules.kit import Kit, kit_faults
from game.rules.modifiers import INJURIES, TRAITS, modified
from game.rules.terrain import Tile

SUFFIX = ".progress.json"
MOST_POINTS = 9_999
MOST_MONEY = 999_999

Difficulty = Literal["forgiving", "hard", "deadly"]
DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)
DEFAULT_DIFFICULTY: Difficulty = "hard"


@dataclass(frozen=True, slots=True)
class Deeds:
    victories: int = 0  # battles won in which he fought
    felled: int = 0
    wounds: int = 0  # the health that he has taken from foes
    falls: int = 0
    slew: tuple[str, ...] = ()  # the campaign's named enemies


@dataclass(frozen=True, slots=True)
class Member:
    name: str
    kit: Kit  # as armed now, with the skills for every weapon, and without traits and injuries
    banked: dict[str, int] = field(default_factory=dict)  # points not yet spent, by weapon
    traits: tuple[str, ...] = ()
    injuries: tuple[str, ...] = ()  # the oldest first
    deeds: Deeds = Deeds()
    resting: bool = False  # he sits out the next battle
    died_at: str = ""  # a battle

    def __post_init__(self) -> None:
        if fault := next(kit_faults(RULES, self.kit), None):
            raise ValueError(fault[1])
        if self.kit.skills is None:
            raise ValueError("the kit has no skills")
        _check_known("item", items_of(self.kit), ITEMS)
        _check_known("weapon", self.banked, RULES.by_id)
        _check_known("trait", self.traits, TRAITS)
        _check_known("injury", self.injuries, INJURIES)
        for points in self.banked.values():
            _check_count("banked points", points)

    @property
    def fighting_kit(self) -> Kit:
        """His kit with his traits and injuries: what he fights with, and what any odds must be given."""
        return modified(
            RULES, self.kit, [*map(TRAITS.__getitem__, self.traits), *map(INJURIES.__getitem__, self.injuries)]
        )


@dataclass(frozen=True, slots=True)
class Victory:
    battle: str
    rounds: int
    setbacks: int = 0  # failed attempts before the win
    earned: dict[str, tuple[str, ...]] = field(default_factory=dict)  # for each survivor, the weapons he hit with
    fallen: tuple[str, ...] = ()
    pay: int = 0  # with the bonus's
    bonus: bool = False
    slain: tuple[str, ...] = ()  # the campaign's named enemies


@dataclass(frozen=True, slots=True)
class Outcome:
    """What the last battle did to the band, kept until the player has seen it."""

    battle: str
    won: bool
    injured: dict[str, str] = field(default_factory=dict)  # each new injury, by name
    died: tuple[str, ...] = ()
    healed: tuple[str, ...] = ()  # those who sat it out
    fallen: tuple[str, ...] = ()  # whether or not the fall left a mark
    absent: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Progress:
    run: str  # an id that ties saved battles to this playthrough
    band: tuple[Member, ...]  # the living
    attempt: int = 0  # battles ended or given up so far; a saved battle is valid only if it stores this number
    victories: tuple[Victory, ...] = ()
    setbacks: int = 0  # failed attempts at the next battle
    practice: int = 0  # the band's own points, not yet given to anyone
    places: dict[str, Tile] = field(default_factory=dict)  # where each member deploys in the next battle
    difficulty: Difficulty = DEFAULT_DIFFICULTY
    purse: int = 0
    spare: tuple[str, ...] = ()  # the items that nobody carries
    way: str = ""  # the battle chosen at a fork
    rests: int = 0  # taken by the whole band since the last victory
    bought: tuple[str, ...] = ()  # items, at this stop
    spoils: tuple[str, ...] = ()  # items on the last field, until some are chosen
    untold: Outcome | None = None
    dead: tuple[Member, ...] = ()
    lost_at: str = ""  # the battle that ended a deadly campaign
    outfitted: bool = True  # False after a migration, until the purse and the spare items have been worked out
    camps: tuple["Progress", ...] = ()  # as things stood after each earlier victory and at the start, to go back to

    def __post_init__(self) -> None:
        names = [member.name for member in (*self.band, *self.dead)]
        if not (self.band or self.lost_at) or len(set(names)) != len(names):
            raise ValueError("the band needs fighters, each with a name of his own")
        for what, count in (("practice", self.practice), ("setbacks", self.setbacks), ("rests", self.rests)):
            _check_count(what, count)
        _check_count("the purse", self.purse, MOST_MONEY)
        _check_known("item", (*self.spare, *self.bought, *self.spoils), ITEMS)

    def member(self, name: str) -> Member:
        return next(member for member in self.band if member.name == name)

    def with_member(self, member: Member) -> "Progress":
        return replace(self, band=tuple(member if each.name == member.name else each for each in self.band))

    @property
    def slain(self) -> set[str]:
        return {name for victory in self.victories for name in victory.slain}


def _check_count(what: str, count: int, most: int = MOST_POINTS) -> None:
    if not 0 <= count <= most:
        raise ValueError(f"{what} must be from 0 to {most}")


def _check_known(what: str, names: Iterable[str], known: Collection[str]) -> None:
    for name in names:
        if name not in known:
            raise ValueError(f"there is no {what} {name[:40]!r}")


FORMAT = storage.Format("progress", Progress, number=2, migrations={1: forgiving_and_not_outfitted})
read, write = FORMAT.read, FORMAT.write


def path(key: str = "") -> Path:
    """The progress of the campaign with that key. The shipped campaign's key is empty."""
    return storage.folder("campaigns") / f"{key}{SUFFIX}" if key else storage.data_folder() / f"campaign{SUFFIX}"


def load(key: str = "") -> Progress | None:
    """None if the campaign has not been begun. Raises StorageError for a file that is damaged or newer."""
    return read(path(key)) if os.path.exists(path(key)) else None
