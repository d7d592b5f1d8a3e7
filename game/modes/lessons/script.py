"""The lessons as they are written in assets/lessons/, whose README says what each key does."""

import tomllib
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from game.errors import AtBayError
from game.files import levels
from game.files.plain_data import DecodeError, decode
from game.paths import ASSETS, LEVELS
from game.rules.dice import SeededDice
from game.rules.level import Level
from game.rules.orders import Action
from game.rules.terrain import Tile

FOLDER = ASSETS / "lessons"
FIGHTER_IDS = {"you": "r1", "mate": "r2", "foe": "b1", "other": "b2"}
"""The fighter id for each name that a script uses."""
T = TypeVar("T")


@dataclass(frozen=True)
class ScriptLine:
    text: str
    show: tuple[str, ...] = ()
    tiles: tuple[Tile, ...] = ()
    column: str | None = None
    when: tuple[str, ...] = ()
    passes: bool = False


@dataclass(frozen=True)
class Step:
    """One round with loaded dice, or with `against` a whole battle with fair ones."""

    task: str
    say: tuple[ScriptLine, ...]
    replies: tuple[ScriptLine, ...]
    level: str = ""  # if empty, the step continues from the one before
    speed: dict[str, int] = field(default_factory=dict)
    test: dict[str, int] = field(default_factory=dict)
    orders: dict[str, Action] = field(default_factory=dict)
    intent: bool = False  # blue shows the veteran's intent, and `orders` says what it draws from it
    may_wait: bool = False
    given: str = ""
    hint: ScriptLine | None = None
    against: str = ""
    tips: tuple[ScriptLine, ...] = ()


@dataclass(frozen=True)
class Lesson:
    id: str  # stored with the player's progress
    title: str
    about: str
    idea: str
    recap: tuple[str, ...]
    steps: tuple[Step, ...]
    dimmed: tuple[str, ...] = ()

    def start_of(self, index: int) -> int:
        """The index of the step that set up the position in which this step is played."""
        return max(at for at in range(index + 1) if self.steps[at].level)

    def level(self, index: int) -> Level:
        return _level(self.steps[self.start_of(index)].level)

    def dice(self, index: int) -> "ScriptedDice":
        return ScriptedDice(self.steps[self.start_of(index) :])


@dataclass(frozen=True)
class CommonLines:
    """The words that every lesson shares."""

    order_first: str
    watch: str
    loaded: str
    fair: str
    replies: tuple[ScriptLine, ...]


@dataclass(frozen=True)
class ScriptedDice:
    """Rolls the dice that each round's step sets. A die that it leaves out is the same for everybody."""

    steps: tuple[Step, ...]

    def roll(self, round_: int, fighter: str, purpose: str, sides: int) -> int:
        if purpose not in ("speed", "test"):
            return SeededDice("lessons").roll(round_, fighter, purpose, sides)
        step = self.steps[round_ - 1] if round_ <= len(self.steps) else None
        dice = {} if step is None else step.speed if purpose == "speed" else step.test
        return next((die for who, die in dice.items() if FIGHTER_IDS[who] == fighter), sides // 2)


@cache
def lessons() -> tuple[Lesson, ...]:
    return tuple(_read(Lesson, path) for path in sorted(FOLDER.glob("[0-9]*.toml")))


@cache
def common_lines() -> CommonLines:
    return _read(CommonLines, FOLDER / "common.toml")


@cache
def _level(name: str) -> Level:
    return levels.load(LEVELS / "lessons" / f"{name}{levels.SUFFIX}")


def _read(shape: type[T], path: Path) -> T:
    try:
        script: T = decode(shape, _join_lines(tomllib.loads(path.read_text(encoding="utf-8"))))
    except (OSError, ValueError, DecodeError) as error:
        raise AtBayError(f"{path}: {error}") from None
    return script


def _join_lines(data: Any) -> Any:
    """Collapse the line breaks in every string of parsed TOML to single spaces."""
    if isinstance(data, dict):
        return {key: _join_lines(each) for key, each in data.items()}
    if isinstance(data, list):
        return [_join_lines(each) for each in data]
    return " ".join(data.split()) if isinstance(data, str) else data
