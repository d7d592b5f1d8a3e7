"""Weapons, and the table of them that ships in `assets/weapons.csv`."""

import csv
from dataclasses import dataclass
from functools import cache

from game.paths import ASSETS

IGNORES_SHIELD = "ignores-shield"
NATURAL = "natural"
TRAITS = (IGNORES_SHIELD, NATURAL)
PIKE = "pike"
PIKE_LENGTHS = range(5, 11)


@dataclass(frozen=True, slots=True)
class Weapon:
    """One row of the table. The four ranges hold a modifier, or None for X."""

    id: str
    reach_min: int
    reach_max: int
    speed: int
    tight: int | None
    restricted: int | None
    open: int | None
    extended: int | None
    damage: int
    hands: int
    pierce: int = 0
    traits: tuple[str, ...] = ()

    @property
    def modifiers(self) -> tuple[int | None, ...]:
        """The range modifiers for distances 1 to 4."""
        return self.tight, self.restricted, self.open, self.extended

    @property
    def natural(self) -> bool:
        return NATURAL in self.traits


def family(weapon_id: str) -> str:
    """The table row behind an id: `pike` for `pike:10`. Skills belong to the family."""
    return weapon_id.partition(":")[0]


@cache
def shipped_weapons() -> tuple[Weapon, ...]:
    with (ASSETS / "weapons.csv").open(encoding="utf-8", newline="") as table:
        return tuple(_weapon(row) for row in csv.DictReader(table))


def _weapon(row: dict[str, str]) -> Weapon:
    def modifier(column: str) -> int | None:
        return None if row[column] == "X" else int(row[column])

    return Weapon(
        id=row["id"],
        reach_min=int(row["reach_min"]),
        reach_max=int(row["reach_max"]),
        speed=int(row["speed"]),
        tight=modifier("tight"),
        restricted=modifier("restricted"),
        open=modifier("open"),
        extended=modifier("extended"),
        damage=int(row["damage"]),
        hands=int(row["hands"]),
        pierce=int(row["pierce"]),
        traits=tuple(row["traits"].split()),
    )
