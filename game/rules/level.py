"""A level: the map, the fighters as they start, and what wins. A draft with faults is a Level too."""

from dataclasses import dataclass, field, fields, replace
from functools import cached_property, lru_cache
from typing import Any, Literal, get_args

from game.rules.board import Board, board_of
from game.rules.decor import PLAIN, Decor
from game.rules.kit import Kit
from game.rules.ruleset import Ruleset
from game.rules.terrain import DOORS, Terrain, Tile

Side = Literal["red", "blue"]
Stance = Literal["advance", "hold", "guard", "reserve", "fall-back"]
Temper = Literal["none", "bold", "wary", "sly", "feral"]
ObjectiveKind = Literal["hold", "escape", "slay"]
Figure = Literal["man", "troll", "wolf", "bear", "rat", "scorpion"]
Size = Literal["tiny", "small", "normal", "large", "huge"]

SIDES: tuple[Side, Side] = ("red", "blue")
OTHER: dict[Side, Side] = {"red": "blue", "blue": "red"}
TEMPERS: tuple[Temper, ...] = get_args(Temper)
STANCES: tuple[Stance, ...] = get_args(Stance)
FIGURES: tuple[Figure, ...] = get_args(Figure)
SIZES: tuple[Size, ...] = get_args(Size)
DOOR_STRENGTH = 15
ROUNDS_PER_FIGHTER = 8
LEAST_ROUND_LIMIT = 40
MOST_WAYPOINTS = 20


@dataclass(frozen=True, slots=True)
class Fighter:
    side: Side
    at: Tile
    kit: Kit
    name: str = ""
    stance: Stance = "advance"
    temper: Temper | None = None  # None: left unsaid; see `temper_of`
    route: tuple[Tile, ...] = ()  # waypoints, in the order in which he passes them
    group: str = ""  # by which an event names him
    figure: Figure | None = None  # how he is drawn. None: by his weapon
    size: Size = "normal"  # only for drawing: every fighter takes one tile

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
    bonus: bool = False  # it wins nothing, and only counts in the result


@dataclass(frozen=True, slots=True)
class Door:
    """A door of the map that is barred, or has a strength of its own."""

    at: Tile
    barred_by: Side | None = None
    strength: int = DOOR_STRENGTH


@dataclass(frozen=True, slots=True)
class DoorState:
    at: Tile
    open: bool
    barred_by: Side | None = None
    strength: int = DOOR_STRENGTH  # left. At 0 it is open for good.
    was_opened: bool = False  # it has been opened or broken in this battle

    @property
    def broken(self) -> bool:
        return self.strength == 0

    @property
    def terrain(self) -> Terrain:
        return Terrain.OPEN_DOOR if self.open else Terrain.SHUT_DOOR


@dataclass(frozen=True, slots=True)
class Enters:
    side: Side
    tiles: tuple[Tile, ...]


@dataclass(frozen=True, slots=True)
class NewStance:
    group: str
    to: Stance


@dataclass(frozen=True, slots=True)
class LevelEvent:
    """One of a level's `[[events]]`. It has one of the four conditions, and any of the effects below them."""

    round: int | None = None
    enters: Enters | None = None
    falls: str | None = None  # a fighter's name
    opened: Tile | None = None

    message: str = ""
    arrive: str = ""  # a group
    open: tuple[Tile, ...] = ()
    shut: tuple[Tile, ...] = ()
    stance: NewStance | None = None


CONDITIONS = ("round", "enters", "falls", "opened")
EFFECTS = ("message", "arrive", "open", "shut", "stance")


@dataclass(frozen=True)
class Level:
    map: tuple[str, ...]  # rows of one length, of Terrain characters
    fighters: tuple[Fighter, ...] = ()
    name: str = ""
    briefing: str = ""
    round_limit: int | None = None  # None: see `last_round`
    defender: Side | None = None
    objective: Objective | None = None  # the first of `objectives`
    rules: Ruleset = field(default_factory=Ruleset)
    more_objectives: tuple[Objective, ...] = ()  # set both with `with_objectives`
    doors: tuple[Door, ...] = ()
    events: tuple[LevelEvent, ...] = ()
    decor: Decor = PLAIN

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[object, ...]:
        return _unpickled, (type(self), *[getattr(self, each.name) for each in fields(self)])

    @cached_property
    def _hash(self) -> int:
        """It is a key of caches that are asked every round, and these tell most levels apart."""
        return hash((self.name, self.map, *[(man.at, man.kit.weapon, man.stance) for man in self.fighters]))

    @property
    def board(self) -> Board:
        """The map as the battle starts. `View.board` is the map as it stands."""
        return board_of(self.map)

    @cached_property
    def last_round(self) -> int:
        """The default leaves out hidden fighters, whom it would give away."""
        return self.round_limit or max(LEAST_ROUND_LIMIT, ROUNDS_PER_FIGHTER * (len(self.fighters) - len(self.hidden)))

    @cached_property
    def objectives(self) -> tuple[Objective, ...]:
        return (self.objective, *self.more_objectives) if self.objective else self.more_objectives

    def with_objectives(self, *objectives: Objective) -> "Level":
        return replace(self, objective=objectives[0] if objectives else None, more_objectives=objectives[1:])

    @cached_property
    def starting_doors(self) -> dict[Tile, DoorState]:
        """Every door of the map, in reading order."""
        listed, doors = {door.at: door for door in self.doors}, {}
        for y, row in enumerate(self.map):
            for x, char in enumerate(row) if not DOORS.isdisjoint(row) else ():
                if char in DOORS:
                    door = listed.get((x, y)) or Door((x, y))
                    doors[x, y] = DoorState(door.at, char == Terrain.OPEN_DOOR, door.barred_by, door.strength)
        return doors

    @property
    def open_board(self) -> Board:
        """The map with every door open."""
        return board_of(self._open_map)

    def with_doors_open(self) -> "Level":
        return replace(self, map=self._open_map)

    @cached_property
    def _open_map(self) -> tuple[str, ...]:
        return tuple(row.replace(Terrain.SHUT_DOOR, Terrain.OPEN_DOOR) for row in self.map)

    @cached_property
    def late_groups(self) -> dict[str, int | None]:
        """The groups that start off the board, each with the round at whose end it is due, or None if it is hidden."""
        groups: dict[str, int | None] = {}
        for event in self.events:
            if event.arrive:
                groups[event.arrive] = min(filter(None, (groups.get(event.arrive), event.round)), default=None)
        return groups

    def is_hidden(self, fighter: Fighter) -> bool:
        """Whether he arrives unannounced."""
        return self.late_groups.get(fighter.group, 0) is None

    @cached_property
    def hidden(self) -> frozenset[str]:
        """The ids of those who arrive unannounced."""
        return frozenset(id_ for id_, fighter in self.roster.items() if self.is_hidden(fighter))

    def in_edition(self, edition: int) -> "Level":
        return replace(self, rules=self.rules.in_edition(edition))

    @cached_property
    def roster(self) -> dict[str, Fighter]:
        """The fighters by id, in the level's order. Red's are r1, r2, ... and blue's b1, b2, ...

        Dice follow the id, so a fighter keeps his when the other side grows. Hidden fighters are numbered last,
        so that no gap gives them away.
        """
        counts = dict.fromkeys(SIDES, 0)
        ids = {}
        for index, fighter in sorted(enumerate(self.fighters), key=lambda each: self.is_hidden(each[1])):
            counts[fighter.side] += 1
            ids[index] = f"{fighter.side[0]}{counts[fighter.side]}"
        return {ids[index]: fighter for index, fighter in enumerate(self.fighters)}

    @cached_property
    def routes(self) -> dict[str, tuple[Tile, ...]]:
        """The route of each fighter who has one."""
        return {id_: fighter.route for id_, fighter in self.roster.items() if fighter.route}

    def temper_of(self, fighter: str) -> Temper:
        """The habit that he fights by when the veteran leads him."""
        return self._tempers[fighter]

    @cached_property
    def _tempers(self) -> dict[str, Temper]:
        return {id_: man.temper or default_temper(self.rules, man.kit) for id_, man in self.roster.items()}

    @cached_property
    def bonus_targets(self) -> frozenset[str | None]:
        """The ids of the fighters whom it is a bonus to slay."""
        return frozenset(self.target_of(each) for each in self.objectives if each.bonus and each.kind == "slay")

    @cached_property
    def slay_target(self) -> str | None:
        """The id of the fighter whom the first objective names, if it is to slay."""
        return self.target_of(self.objective) if self.objective else None

    def target_of(self, objective: Objective) -> str | None:
        """The id of the fighter whom a slay objective names. In a view, None too while he is hidden."""
        return self.named(objective.target, OTHER[objective.side]) if objective.kind == "slay" else None

    def named(self, name: str, side: Side | None = None) -> str | None:
        return next((id_ for id_, man in self.roster.items() if man.name == name and side in (None, man.side)), None)


def _unpickled(kind: type[Level], *parts: Any) -> Level:
    return _shared(kind(*parts))


@lru_cache(maxsize=8)
def _shared(level: Level) -> Level:
    """One object for all the copies that a worker is sent, or its caches would compare them in every round."""
    return level


def default_temper(rules: Ruleset, kit: Kit) -> Temper:
    """A beast is feral, except in the first edition, whose levels play as they were tuned."""
    weapon = rules.by_id.get(kit.weapon)
    return "feral" if weapon and weapon.natural and rules.edition > 1 else "none"
