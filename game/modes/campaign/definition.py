"""A campaign as its files give it: the band, the story, and the battles with the roads between them."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from game.ai.commanders import Opponent
from game.files.progress import Member
from game.rules.level import Fighter, Level, Objective, Side
from game.rules.terrain import Tile

BAND: Side = "red"
FOE: Side = "blue"


@dataclass(frozen=True)
class Stop:
    """A place to spend money, which the band comes to after a victory."""

    name: str
    sells: tuple[str, ...] = ()  # one of each item listed
    surgeon: bool = False
    hands: tuple[str, ...] = ()  # the names of those for hire


@dataclass(frozen=True)
class Hand:
    """A fighter for hire. He brings what he carries."""

    member: Member
    price: int


@dataclass(frozen=True, eq=False)
class Chapter:
    id: str  # the key in stored progress: the level's file name without its number or suffix
    level: Level
    places: tuple[Fighter, ...]  # the level's red fighters who bear a name of the band's, armed and placed as advised
    zone: frozenset[Tile]  # where the band may deploy: it has the places' tiles, and none on which another starts
    room: int  # how many of the band may fight: at least one for each place
    next: tuple[str, ...]  # the battles that a victory leads to: several at a fork, and none at the end
    on_map: tuple[int, int]  # within MAP_SIZE
    opponent: Opponent = "veteran"
    pay: int = 0
    bonus_pay: int = 0  # for meeting all the band's bonus objectives
    prize: str = ""  # what the bonus recovers, as a noun phrase
    prize_ending: str = ""  # the ending's words on it
    gives: tuple[str, ...] = ()  # items that a victory brings, beside the spoils
    stop: Stop | None = None
    question: str = ""
    risk: str = ""  # shown at a fork
    advice: str = ""
    aftermath: str = ""

    @property
    def bonuses(self) -> list[Objective]:
        return [goal for goal in self.level.objectives if goal.bonus and goal.side == BAND]


MAP_SIZE = 920, 600


@dataclass(frozen=True)
class Person:
    """The words on a member of the band, a hand or a named enemy."""

    about: str = ""
    lives: str = ""  # in the ending
    dies: str = ""  # also as one of the band dies


@dataclass(frozen=True, eq=False)
class Campaign:
    key: str  # names its progress file; empty for the shipped campaign
    source: Path  # its folder or zip
    title: str
    band: tuple[Member, ...]
    chapters: tuple[Chapter, ...]  # the first is where the road starts, and each leads only to later ones
    people: dict[str, Person]  # by name: the band, the hands and the enemies
    band_name: str = "The band"
    prologue: str = ""
    ending: str = ""
    lost_ending: str = ""  # of a deadly campaign that ends in a defeat
    purse: int = 0
    spare: tuple[str, ...] = ()
    hands: tuple[Hand, ...] = ()
    enemies: tuple[str, ...] = ()  # blue fighters who are left out of later battles once they have fallen in a victory
    picture: Path | None = None  # behind the road; only the shipped campaign has one

    @cached_property
    def by_id(self) -> dict[str, Chapter]:
        return {chapter.id: chapter for chapter in self.chapters}
