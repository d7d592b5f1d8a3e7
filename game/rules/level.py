"""A level: the map, the fighters as they start, and what wins. A draft with faults is a Level too."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, get_args

from game.rules.board import Board, board_of
from game.rules.decor import PLAIN, Decor
from game.rules.kit import Kit
from game.rules.ruleset import Ruleset
from game.rules.terrain import Tile

Side = Literal["red", "blue"]
Stance = Literal["advance", "hold", "guard", "reserve", "fall-back"]
Temper = Literal["none", "bold", "wary", "sly", "feral"]
ObjectiveKind = Literal["hold", "escape", "slay"]

SIDES: tuple[Side, Side] = ("red", "blue")
OTHER: dict[Side, Side] = {"red": "blue", "blue": "red"}
TEMPERS: tuple[Temper, ...] = get_args(Temper)
ROUNDS_PER_FIGHTER = 8
LEAST_ROUND_LIMIT = 40


@dataclass(frozen=True, slots=True)
class Fighter:
    side: Side
    at: Tile
    kit: Kit
    name: str = ""
    stance: Stance = "advance"
    temper: Temper | None = None  # None: left unsaid; see `temper_of`
    route: tuple[Tile, ...] = ()  # waypoints, in the order in which he passes them

    @property
    def post(self) -> Tile:
        """The tile that he keeps, if his stance gives him one."""
        return self.route[-1] if self.route else self.at


@dataclass(frozen=True, slots=True)
class Objective:
    """A second way for one side to win."""

    side: Side
    kind: ObjectiveKind
    goal: tuple[Tile, ...] = ()  # hold and escape
    rounds: int = 1  # hold
    count: int = 1  # escape
    target: str = ""  # slay: a fighter's name


@dataclass(frozen=True)
class Level:
    map: tuple[str, ...]  # rows of one length, of Terrain characters
    fighters: tuple[Fighter, ...] = ()
    name: str = ""
    briefing: str = ""
    round_limit: int | None = None  # None: see `last_round`
    defender: Side | None = None
    objective: Objective | None = None
    rules: Ruleset = field(default_factory=Ruleset)
    decor: Decor = PLAIN

    @property
    def board(self) -> Board:
        return board_of(self.map)

    @property
    def last_round(self) -> int:
        return self.round_limit or max(LEAST_ROUND_LIMIT, ROUNDS_PER_FIGHTER * len(self.fighters))

    def in_edition(self, edition: int) -> "Level":
        return replace(self, rules=self.rules.in_edition(edition))

    @cached_property
    def roster(self) -> dict[str, Fighter]:
        """The fighters by id, in the level's order. Red's are r1, r2, ... and blue's b1, b2, ...

        Dice follow the id, so a fighter keeps his when the other side grows.
        """
        counts = dict.fromkeys(SIDES, 0)
        roster = {}
        for fighter in self.fighters:
            counts[fighter.side] += 1
            roster[f"{fighter.side[0]}{counts[fighter.side]}"] = fighter
        return roster

    @cached_property
    def routes(self) -> dict[str, tuple[Tile, ...]]:
        """The route of each fighter who has one."""
        return {id_: fighter.route for id_, fighter in self.roster.items() if fighter.route}

    def temper_of(self, fighter: str) -> Temper:
        """The habit that he fights by when the veteran leads him."""
        placed = self.roster[fighter]
        return placed.temper or default_temper(self.rules, placed.kit)

    @cached_property
    def slay_target(self) -> str | None:
        """The id of the fighter whom a slay objective names."""
        if self.objective is None or self.objective.kind != "slay":
            return None
        foe, name = OTHER[self.objective.side], self.objective.target
        return next((id_ for id_, man in self.roster.items() if man.side == foe and man.name == name), None)


def default_temper(rules: Ruleset, kit: Kit) -> Temper:
    """A beast is feral, except in the first edition, whose levels play as they were tuned."""
    weapon = rules.by_id.get(kit.weapon)
    return "feral" if weapon and weapon.natural and rules.edition > 1 else "none"
