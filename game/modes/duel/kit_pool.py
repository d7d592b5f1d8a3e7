"""The kits that a match offers, and the two-key codes that pick them in secret."""

from collections.abc import Iterable, Sequence

from game.files.fighters import NamedKit
from game.modes.duel.orders import KEYS
from game.rules.kit import Kit, kit_faults
from game.rules.level import Level
from game.rules.orders import Action
from game.rules.weapons import shipped_weapons

POOL_COLUMNS = len(KEYS)
MOST_SAVED = POOL_COLUMNS

PAIRED_KITS = (
    *(Kit(weapon, shield=True) for weapon in ("short-sword", "mace", "broadsword", "flail", "javelin")),
    *(Kit(weapon, off_hand="dagger") for weapon in ("scimitar", "rapier")),
    *(Kit(weapon, sidearm="mace") for weapon in ("greatsword", "pike")),
    *(Kit(weapon, sidearm="dagger") for weapon in ("spear", "halberd")),
)


def standard_kits() -> list[Kit]:
    """Every weapon alone, shortest first, then some with a shield, an off-hand weapon or a sidearm."""
    return [*(Kit(weapon.id) for weapon in shipped_weapons() if not weapon.natural), *PAIRED_KITS]


def kit_pool_for(arenas: Iterable[Level], saved: Sequence[NamedKit] = ()) -> tuple[NamedKit, ...]:
    """The standard kits and one row of saved fighters, without any that an arena's rules do not allow."""
    rulesets = {arena.rules for arena in arenas}
    offered = (*map(NamedKit, standard_kits()), *saved[:MOST_SAVED])
    return tuple(each for each in offered if not any(any(kit_faults(rules, each.kit)) for rules in rulesets))


def code_of(place: int) -> tuple[Action, Action]:
    """The two keys that pick the kit at this index of the pool: its row, then its column."""
    return KEYS[place // POOL_COLUMNS], KEYS[place % POOL_COLUMNS]


def place_of(row: Action, column: Action) -> int:
    """The inverse of `code_of`."""
    return KEYS.index(row) * POOL_COLUMNS + KEYS.index(column)
