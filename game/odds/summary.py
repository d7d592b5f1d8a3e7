"""Duel odds with arguments and results small enough to pass to a worker. The first call imports numpy."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from game.odds.position import Odds, locate
from game.rules.ground import GROUNDS, Ground
from game.rules.kit import Kit
from game.rules.orders import Action
from game.rules.ruleset import Ruleset
from game.rules.view import View

if TYPE_CHECKING:
    from game.odds.duel import Duel

Mix = dict[Action, float]
"""The share of each order that is ever given, the commonest first."""

REFERENCE_FOE = Kit("broadsword")


@dataclass(frozen=True, slots=True)
class DuelSummary:
    ground: Ground
    odds: Odds
    mix: Mix  # empty while they are not engaged
    foe_mix: Mix


def duel_odds(rules: Ruleset, kit: Kit, foe_kit: Kit, ground: Ground) -> Odds:
    return solved(rules, kit, foe_kit, ground).odds()


def odds_by_ground(rules: Ruleset, kit: Kit, foe_kit: Kit = REFERENCE_FOE) -> dict[Ground, Odds]:
    return {ground: duel_odds(rules, kit, foe_kit, ground) for ground in GROUNDS}


def odds_from(view: View, fighter: str, foe: str) -> DuelSummary:
    """The lane duel of two fighters on the board from where they stand, after this round's Speed roll."""
    kits, ground, position, roll = locate(view, fighter, foe)
    duel = solved(view.level.rules, *kits, ground)
    if roll is None:
        return DuelSummary(ground, duel.odds(position), {}, {})
    game = duel.round_game(position, roll)
    mixes = mix_of(game.actions, game.mix), mix_of(game.foe_actions, game.foe_mix)
    return DuelSummary(ground, duel.odds_after_roll(position, roll), *mixes)


def mix_of(actions: Iterable[Action], shares: Iterable[float]) -> Mix:
    mix: Mix = {}
    for action, share in zip(actions, shares, strict=True):
        mix[action] = round(mix.get(action, 0) + share, 6)
    return {action: mix[action] for action in sorted(mix, key=lambda action: -mix[action]) if mix[action]}


def solved(rules: Ruleset, kit: Kit, foe_kit: Kit, ground: Ground) -> "Duel":
    """`game.odds.duel.solve`, for modules that must be quick to import."""
    from game.odds.duel import solve

    return solve(rules, kit, foe_kit, ground)
