"""The rack: the kits that a match offers, and the two-key codes that pick them unseen."""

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


def kit_pool_for(arenas: Iterable[Level], own: Sequence[NamedKit] = ()) -> tuple[NamedKit, ...]:
    """The standard kits and a row of saved fighters, less any that an arena's own weapons rule out."""
    rulesets = {arena.rules for arena in arenas}
    offered = (*map(NamedKit, standard_kits()), *own[:MOST_SAVED])
    return tuple(each for each in offered if not any(any(kit_faults(rules, each.kit)) for rules in rulesets))


def code_of(place: int) -> tuple[Action, Action]:
    """The keys for its row and its column."""
    return KEYS[place // POOL_COLUMNS], KEYS[place % POOL_COLUMNS]


def place_of(row: Action, column: Action) -> int:
    return KEYS.index(row) * POOL_COLUMNS + KEYS.index(column)
