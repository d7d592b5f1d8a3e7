"""The terms of a match, and building them from kits given as text."""

from collections.abc import Sequence
from dataclasses import dataclass

from game.ai.commanders import OPPONENTS
from game.errors import AtBayError, Faults
from game.files import fighters
from game.files.fighters import NamedKit
from game.modes.battle.session import HUMAN, fresh_seed
from game.modes.builder import points_left
from game.modes.duel.kit_pool import kit_pool_for
from game.odds.handicap import TARGETS
from game.rules.faults import level_faults
from game.rules.kit import kit_faults
from game.rules.level import SIDES, Level, Side
from game.rules.notation import parse_kit
from game.rules.ruleset import Ruleset
from game.text.numbers import plural

BEST_OF = 5
MOST_BOUTS = 25
LONGEST_NAME = 16
CLOCKS = range(3, 121)
"""The seconds that a turn clock can allow."""

_TAKEN_IN_A_DRAFT = 4


@dataclass(frozen=True, slots=True)
class MatchTerms:
    """The settings of a match."""

    arenas: tuple[Level, ...]  # used in rotation
    rack: tuple[NamedKit, ...]  # the kit pool; saves store it under this name
    seed: int
    best_of: int = BEST_OF
    red: str = HUMAN
    blue: str = HUMAN
    fixed: bool = False  # the pool is just red's kit and blue's, so none is picked or retired
    draft: bool = False  # kits are drafted in the open, and not picked unseen from the whole pool
    names: tuple[str, str] = ("", "")  # red's and blue's; empty for one who gave none
    handicap: int | None = None  # red's chance in each bout, in per cent, which a handicap is to bring about
    clock: int | None = None  # seconds for each order
    tournament: str = ""  # the name of its file, if the match is part of one
    fixture: int = 0  # its index among that tournament's matches

    def __post_init__(self) -> None:
        if not 1 <= self.best_of <= MOST_BOUTS:
            raise AtBayError(f"a match is the best of 1 to {MOST_BOUTS} bouts, not {self.best_of}")
        if not self.arenas or (len(self.rack) != 2 if self.fixed else len(self.rack) < self.best_of):
            raise AtBayError("a match needs an arena, and kits for every bout")
        if self.draft and sum(not each.name for each in self.rack) < self.best_of - 1 + _TAKEN_IN_A_DRAFT:
            raise AtBayError("a draft needs standard kits to ban and pick in every bout")
        if self.handicap not in (None, *TARGETS) or self.clock not in (None, *CLOCKS):
            raise AtBayError("the handicap or the turn clock is out of range")
        humans = [side for side, who in zip(SIDES, (self.red, self.blue), strict=True) if who == HUMAN]
        if fault := name_fault([self.name(side) for side in humans]):
            raise AtBayError(fault)
        for arena in self.arenas:
            faults = [str(fault) for fault in level_faults(arena)]
            faults += [cause for each in self.rack for _, cause in kit_faults(arena.rules, each.kit)]
            if faults or tuple(man.side for man in arena.fighters) != SIDES:
                raise AtBayError("\n".join(faults) or "an arena has one red fighter, then one blue")

    def name(self, side: Side) -> str:
        """The player's own name, or else `Red`, or `Master` for the AI."""
        seat = SIDES.index(side)
        who = (self.red, self.blue)[seat]
        return (self.names[seat] or side.capitalize()) if who == HUMAN else who.capitalize()

    @property
    def named(self) -> bool:
        """Whether every human has given a name, so that the match goes on a record."""
        return all(name for name, who in zip(self.names, (self.red, self.blue), strict=True) if who == HUMAN)


def name_fault(names: Sequence[str]) -> str | None:
    """Why people cannot play each other under these names, if they cannot."""
    keys = [name.casefold() for name in names]
    for name, key in zip(names, keys, strict=True):
        if len(name) > LONGEST_NAME or name != fighters.tidy_name(name):
            return f"A name is at most {LONGEST_NAME} printable characters."
        if key in OPPONENTS:
            return f"{name} is the name of one of the game's own opponents."
        if keys.count(key) > 1:
            return f"Two players are called {name}."
    return None


def unspent_warning(rules: Ruleset, fighter: NamedKit) -> str | None:
    """For a built fighter who would go in weaker than he need be."""
    left = points_left(rules, fighter.kit) if fighter.name else 0
    return f"{fighter.name} has {plural(left, 'point')} unspent." if left > 0 else None


def terms_for(arena: Level, kit_texts: Sequence[str], best_of: int, blue: str, seed: int | None) -> MatchTerms:
    """`kit_texts` are red's and blue's kits. If empty, the players pick from the standard and saved kits."""
    kits, faults = [], Faults()
    for text in kit_texts:
        with faults.noted():
            kits.append(_read_kit(arena.rules, text))
    faults.raise_any()
    pool = tuple(kits) or kit_pool_for([arena], fighters.saved())
    return MatchTerms((arena,), pool, fresh_seed() if seed is None else seed, best_of, blue=blue, fixed=bool(kits))


def _read_kit(rules: Ruleset, text: str) -> NamedKit:
    """A standard kit, or failing that a saved fighter."""
    try:
        return NamedKit(parse_kit(rules, text))
    except AtBayError:
        if saved := fighters.find(text):
            return saved
        raise
