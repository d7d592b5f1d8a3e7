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
    """The tuning of a round. Saves and replays carry their own copy.

    The defaults are the first edition's, which is what a stored battle that lacks a number was fought under.
    """

    edition: int = 1  # only a label: no rule reads it
    ready: int = 10  # the least Speed total that is ready
    opening: int = 4  # on a Close, for the shorter who won the Speed roll but cannot attack
    fend_counter: int = 2  # against a Close or Rush, and as much off against anything else
    trick_counter: int = 2  # against a Set up, and as much off against anything else
    set_up_counter: int = 2  # against a Strike
    set_up_counters_fend: bool = False  # against a Fend too
    withdraw_counter: int = 0  # unless the foe Strikes, Closes or Rushes
    ripostes: bool = False  # a Set up's further levels are spare
    fend_shakes: bool = False  # a Fend that wins while not ready shakes a foe who Closes or Rushes
    further_hit_divisor: int = 1  # each hit after the first of an exchange does the damage over this, rounded up
    cannot_attack: int = -2
    past_friends: int = -2
    distracted: int = -2
    shield: int = 1
    set_up_edge: int = 2
    shaken_edge: int = -3  # for one who is tricked, rushed or fended off
    margin_per_level: int = 3
    most_levels: int = 3
    move: int = 5
    engaged_move: int = 2

    def __hash__(self) -> int:
        """They are a key of many caches, and these few tell most apart."""
        return hash((self.edition, self.margin_per_level, self.most_levels))


EDITIONS = {
    1: Numbers(),
    2: Numbers(
        edition=2,
        trick_counter=4,
        set_up_counter=4,
        set_up_counters_fend=True,
        withdraw_counter=4,
        ripostes=True,
        fend_shakes=True,
        further_hit_divisor=2,
    ),
}
LATEST_EDITION = max(EDITIONS)


@dataclass(frozen=True)
class Ruleset:
    options: Options = Options()
    numbers: Numbers = EDITIONS[LATEST_EDITION]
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

    @property
    def edition(self) -> int:
        return self.numbers.edition

    def in_edition(self, edition: int) -> "Ruleset":
        """The same options and weapons, with that edition's numbers."""
        return replace(self, numbers=EDITIONS[edition])

    def with_weapons(self, *weapons: Weapon) -> "Ruleset":
        """These rules with a level's own weapons, which replace any of the same id."""
        return replace(self, weapons=tuple({weapon.id: weapon for weapon in self.weapons + weapons}.values()))


@lru_cache(maxsize=32)
def _shared(options: Options, numbers: Numbers, weapons: tuple[Weapon, ...]) -> Ruleset:
    """One object for all the copies that a worker is sent, or its caches would compare them weapon by weapon."""
    return Ruleset(options, numbers, weapons)
