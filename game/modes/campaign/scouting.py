"""Estimates made before a battle: who the foes are, where the fighting will be, and the odds there."""

from collections import Counter
from dataclasses import replace

from game.ai.commanders import commander, fight_out
from game.battle import Battle
from game.modes.campaign.definition import FOE, load_campaign
from game.odds.summary import duel_odds
from game.rules.doors import board_now
from game.rules.ground import GROUNDS, Ground
from game.rules.kit import Kit
from game.rules.level import Level
from game.rules.ruleset import Ruleset
from game.rules.secrecy import known_level

_TRIALS = 12


def foe_kits(level: Level) -> list[Kit]:
    """Each distinct enemy kit, sorted by the total health of the foes who have it, highest first."""
    health = Counter[Kit]()
    for man in known_level(level).fighters:
        if man.side == FOE:
            health[man.kit] += man.kit.health
    return [kit for kit, _ in health.most_common()]


def fighting_ground(chapter_id: str) -> dict[Ground, float]:
    """Each ground's share of the fighting in a few trial battles between veterans. Slow: run it in a worker."""
    chapter = load_campaign().chapter(chapter_id)
    assert chapter
    level, veteran, met = known_level(chapter.level), commander("veteran"), Counter[Ground]()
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
