"""What warnings and notes share: the `Finding` record, map and weapon queries, and wording for fighters."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from game.design.placement import regions
from game.rules.board import Board
from game.rules.faults import level_faults
from game.rules.ground import LONGEST_RANGE, Ground
from game.rules.kit import Kit
from game.rules.level import Fighter, Level
from game.rules.ruleset import Ruleset
from game.rules.terrain import Tile
from game.rules.weapons import Weapon


@dataclass(frozen=True, slots=True)
class Finding:
    """One warning or note about a level, with the tiles to highlight."""

    code: str  # stable, for programs
    text: str
    tiles: tuple[Tile, ...] = ()


@lru_cache(maxsize=2)
def region_numbers(board: Board) -> dict[Tile, int]:
    """Two floor tiles have the same number if there is a walk between them."""
    return {tile: number for number, region in enumerate(regions(board)) for tile in region}


def valid_fighters(level: Level) -> list[Fighter] | None:
    """The fighters of a draft that have no faults. None if the map is faulty, since nothing can then be checked."""
    places = [fault.place for fault in level_faults(level)]
    if ("map",) in places:
        return None
    faulty = {place[1] for place in places if place[0] == "fighters" and len(place) > 1}
    return [fighter for index, fighter in enumerate(level.fighters) if index not in faulty]


def weapons_of(rules: Ruleset, kit: Kit) -> list[Weapon]:
    return [rules.by_id[name] for name in (kit.weapon, kit.second) if name]


def best_modifier(weapon: Weapon, longest: int) -> int | None:
    """Its best range modifier up to that distance. None if it cannot attack at all."""
    return max((modifier for modifier in weapon.modifiers[:longest] if modifier is not None), default=None)


def suits_range(weapon: Weapon, longest: int) -> bool:
    """Whether it can be used without a penalty up to that distance, or as well as it can anywhere."""
    best = best_modifier(weapon, longest)
    return best is not None and (best >= 0 or best == best_modifier(weapon, LONGEST_RANGE[Ground.OPEN]))


def penalty_text(weapon: Weapon, longest: int) -> str:
    best = best_modifier(weapon, longest)
    return "cannot attack at all" if best is None else f"is at −{-best} at best"


def fighters_text(fighters: Sequence[Fighter]) -> str:
    """`red's Sergeant at [3, 4]`, `blue's 3 fighters at [1, 1], [1, 2], [1, 3]`."""
    first = fighters[0]
    name = (first.name or "fighter") if len(fighters) == 1 else f"{len(fighters)} fighters"
    return f"{first.side}'s {name} at {tile_list(fighter.at for fighter in fighters)}"


def tile_list(tiles: Iterable[Tile], most: int = 3) -> str:
    every = [str(list(tile)) for tile in tiles]
    return ", ".join(every[:most]) + (f" and {len(every) - most} more" if len(every) > most else "")


def tiles_of(fighters: Iterable[Fighter]) -> tuple[Tile, ...]:
    return tuple(fighter.at for fighter in fighters)
