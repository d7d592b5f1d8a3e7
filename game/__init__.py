"""At Bay, a tactical melee game.

The names in `__all__` are the whole public interface; docs/python.md describes them. Everything else is internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from game.ai.commanders import give_orders
    from game.battle import Battle
    from game.errors import AtBayError
    from game.files.levels import load as load_level
    from game.rules.orders import Action, Order

__all__ = ["Action", "AtBayError", "Battle", "Order", "give_orders", "load_level"]

# Imported on first use, so that a command or a worker pays only for what it needs.
_HOMES = {
    "Action": ("game.rules.orders", "Action"),
    "AtBayError": ("game.errors", "AtBayError"),
    "Battle": ("game.battle", "Battle"),
    "Order": ("game.rules.orders", "Order"),
    "give_orders": ("game.ai.commanders", "give_orders"),
    "load_level": ("game.files.levels", "load"),
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'game' has no attribute '{name}'")
    module, attribute = _HOMES[name]
    return getattr(import_module(module), attribute)
