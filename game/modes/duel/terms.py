"""Building the terms of a match in one arena, from kits given as text."""

from collections.abc import Sequence

from game.errors import AtBayError, Faults
from game.files import fighters
from game.modes.battle.session import fresh_seed
from game.modes.duel.kit_pool import kit_pool_for
from game.modes.duel.match import MatchTerms
from game.rules.level import Level
from game.rules.notation import parse_kit
from game.rules.ruleset import Ruleset


def terms_for(arena: Level, kit_texts: Sequence[str], best_of: int, blue: str, seed: int | None) -> MatchTerms:
    """`kit_texts` are red's and blue's kits. If empty, the players pick from the standard and saved kits."""
    kits, faults = [], Faults()
    for text in kit_texts:
        with faults.noted():
            kits.append(_read_kit(arena.rules, text))
    faults.raise_any()
    pool = tuple(kits) or kit_pool_for([arena], fighters.saved())
    return MatchTerms((arena,), pool, fresh_seed() if seed is None else seed, best_of, blue=blue, fixed=bool(kits))


def _read_kit(rules: Ruleset, text: str) -> fighters.NamedKit:
    """A standard kit, or failing that a saved fighter."""
    try:
        return fighters.NamedKit(parse_kit(rules, text))
    except AtBayError:
        if saved := fighters.find(text):
            return saved
        raise
