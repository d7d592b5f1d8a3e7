"""Estimates made before a battle: who the foes are, where the fighting will be, and the odds there."""

from collections import Counter
from dataclasses import replace

from game.ai.commanders import Opponent, commander, fight_out
from game.battle import Battle
from game.modes.campaign.definition import BAND, FOE
from game.odds.summary import duel_odds
from game.rules.doors import board_now
from game.rules.ground import GROUNDS, Ground
from game.rules.kit import Kit
from game.rules.level import Level
from game.rules.ruleset import Ruleset
from game.rules.secrecy import known_level

_TRIALS = 12
PROSPECT_TRIALS = 20
HOPELESS = 0.15  # at or under this share of trial battles won, the player is offered the ways back


def foe_kits(level: Level) -> list[Kit]:
    """Each distinct enemy kit, sorted by the total health of the foes who have it, highest first."""
    health = Counter[Kit]()
    for man in known_level(level).fighters:
        if man.side == FOE:
            health[man.kit] += man.kit.health
    return [kit for kit, _ in health.most_common()]


def fighting_ground(level: Level) -> dict[Ground, float]:
    """Each ground's share of the fighting in a few trial battles between veterans. Slow: run it in a worker."""
    level, veteran, met = known_level(level), commander("veteran"), Counter[Ground]()
    for seed in range(_TRIALS):
        for fought in fight_out(Battle(level, seed), veteran, veteran):
            at = {man.id: man.at for man in fought.before.fighters}
            board = board_now(level, fought.before.doors)
            lines = (board.line(at[pair.red], at[pair.blue]) for pair in fought.before.engagements)
            met.update(line.ground for line in lines if line)
    return {ground: met[ground] / max(1, met.total()) for ground in GROUNDS}


def duel_chances(rules: Ruleset, kit: Kit, foe: Kit) -> dict[Ground, float]:
    """The chance to win a duel on each ground. Slow: run it in a worker.

    The foe's health is capped at the fighter's own, since nobody is expected to beat a giant alone.
    """
    foe = replace(foe, health=min(foe.health, kit.health))
    return {ground: duel_odds(rules, kit, foe, ground).chance for ground in GROUNDS}


def chance_here(chances: dict[Ground, float], shares: dict[Ground, float]) -> float:
    """The chances averaged by each ground's share of the fighting."""
    return sum(chances[ground] * shares[ground] for ground in GROUNDS)


def prospects(level: Level, opponent: Opponent, trials: int = PROSPECT_TRIALS) -> float:
    """The share of trial battles that an attentive player's stand-in wins. Slow: run it in a worker.

    Any ambush counts, though the figure does not say where it is. The veteran stands in for the slow master.
    """
    band, foe = commander("reader"), commander("veteran" if opponent == "master" else opponent)
    results = ([*fight_out(Battle(level, seed), band, foe)][-1].after.result for seed in range(trials))
    return sum(result is not None and result.winner == BAND for result in results) / trials
