"""Estimates made before a battle: who the foes are, where the fighting will be, and the odds there."""

from collections import Counter
from dataclasses import replace
from statistics import median_low

from game.ai.commanders import Opponent, commander, fight_out
from game.battle import Battle
from game.files.progress import Progress
from game.modes.campaign import deployment
from game.modes.campaign.armoury import spoils_of
from game.modes.campaign.definition import BAND, FOE, Chapter
from game.odds.summary import duel_odds
from game.rules.doors import board_now
from game.rules.ground import GROUNDS, Ground
from game.rules.kit import Kit
from game.rules.level import Fighter, Level
from game.rules.ruleset import Ruleset
from game.rules.secrecy import known_level

_TRIALS = 12
PROSPECT_TRIALS = 20
HOPELESS = 0.15  # at or under this share of trial battles won, the player is offered the ways back
MOST_FOE_HEALTH = 24  # in a duel's odds, since nobody is expected to beat a giant alone
_LEAST_SHARE = 0.08

Shares = tuple[tuple[Ground, float], ...]


def scouted_level(progress: Progress, chapter: Chapter) -> Level:
    """What the band can know of a battle ahead: no ambush, and no enemy who is already dead."""
    return known_level(deployment.battle_level(replace(progress, places={}), chapter, from_afar=True))


def known_foes(level: Level) -> dict[str, Fighter]:
    """By id."""
    return {id_: man for id_, man in known_level(level).roster.items() if man.side == FOE}


def likely_spoils(level: Level) -> list[str]:
    """What the known foes would leave on the field."""
    return spoils_of(man.kit for man in known_foes(level).values())


def foe_kits(level: Level) -> list[Kit]:
    """Each distinct enemy kit, the most typical first: the commonest, then the nearest to the usual health."""
    counts = Counter(man.kit for man in known_foes(level).values())
    usual = median_low(kit.health for kit in counts.elements()) if counts else 0
    return sorted(counts, key=lambda kit: (-counts[kit], abs(kit.health - usual)))


def fighting_ground(level: Level) -> Shares:
    """Each ground's share of the fighting in a few trial battles between veterans. Slow: run it in a worker."""
    level, veteran, met = known_level(level), commander("veteran", rehearses=False), Counter[Ground]()
    for seed in range(_TRIALS):
        for fought in fight_out(Battle(level, seed), veteran, veteran):
            at = {man.id: man.at for man in fought.before.fighters}
            board = board_now(level, fought.before.doors)
            lines = (board.line(at[pair.red], at[pair.blue]) for pair in fought.before.engagements)
            met.update(line.ground for line in lines if line)
    return tuple((ground, met[ground] / max(1, met.total())) for ground in GROUNDS)


def duel_chance(rules: Ruleset, kit: Kit, foe: Kit, shares: Shares) -> float:
    """The chance to win a duel, each ground counted by its share of the fighting. Slow: run it in a worker.

    A ground with a very small share is left out. If nobody fought in the trials, all grounds count alike.
    """
    foe = replace(foe, health=min(foe.health, MOST_FOE_HEALTH))
    counted = [(ground, share) for ground, share in shares if share >= _LEAST_SHARE] or [(each, 1) for each in GROUNDS]
    total = sum(share for _, share in counted)
    return sum(duel_odds(rules, kit, foe, ground).chance * share for ground, share in counted) / total


def wins_trial(level: Level, opponent: Opponent, seed: int) -> bool:
    """Whether an attentive player's stand-in wins one trial battle. Slow: run it in a worker.

    Any ambush counts, though the result does not show it. The veteran stands in for the master, who is too slow.
    """
    band, foe = commander("reader"), commander("veteran" if opponent == "master" else opponent, rehearses=False)
    result = [*fight_out(Battle(level, seed), band, foe)][-1].after.result
    return result is not None and result.winner == BAND
