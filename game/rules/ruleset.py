"""The Ruleset: every option, number and weapon that a battle is fought under."""

from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

from game.rules.weapons import PIKE, PIKE_LENGTHS, Weapon, shipped_weapons

TEST_DIE = 12
SPEED_DICE = (10, 12)


@dataclass(frozen=True, slots=True)
class Options:
    """What a level's `[rules]` table may change."""

    reach: bool = True
    speed_die: int = 12
    ranges: bool = True
    speed: bool = True


@dataclass(frozen=True, slots=True)
class Numbers:
    """The tuning of a round. Saves and replays carry their own copy."""

    ready: int = 10  # the least Speed total that is ready
    opening: int = 4  # on a Close, for the shorter who won the Speed roll but cannot attack
    counter: int = 2
    cannot_attack: int = -2
    past_friends: int = -2
    distracted: int = -2
    shield: int = 1
    set_up_edge: int = 2
    shaken_edge: int = -3  # for one who is tricked or rushed
    margin_per_level: int = 3
    most_levels: int = 3
    move: int = 5
    engaged_move: int = 2


@dataclass(frozen=True)
class Ruleset:
    options: Options = Options()
    numbers: Numbers = Numbers()
    weapons: tuple[Weapon, ...] = field(default_factory=shipped_weapons)

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[object, ...]:
        return _shared, (self.options, self.numbers, self.weapons)

    @cached_property
    def _hash(self) -> int:
        return hash((self.options, self.numbers, self.weapons))

    @cached_property
    def by_id(self) -> dict[str, Weapon]:
        """Every weapon that a fighter may name: the table's, and `pike:5` to `pike:10`."""
        table = {weapon.id: weapon for weapon in self.weapons}
        if PIKE in table:
            for length in PIKE_LENGTHS:
                name = f"{PIKE}:{length}"
                table[name] = replace(table[PIKE], id=name, reach_min=length, reach_max=length)
        return table

    def with_weapons(self, *weapons: Weapon) -> "Ruleset":
        """These rules with a level's own weapons, which replace any of the same id."""
        return replace(self, weapons=tuple({weapon.id: weapon for weapon in self.weapons + weapons}.values()))


@lru_cache(maxsize=32)
def _shared(options: Options, numbers: Numbers, weapons: tuple[Weapon, ...]) -> Ruleset:
    """One object for all the copies that a worker is sent, or its caches would compare them weapon by weapon."""
    return Ruleset(options, numbers, weapons)
