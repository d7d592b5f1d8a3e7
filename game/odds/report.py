"""A solved duel laid out for a reader: reach, each place on the lane, and the best orders there."""

from dataclasses import dataclass
from math import isinf
from typing import Any

from game.odds.position import LanePosition, Odds, Roll
from game.odds.summary import Mix, mix_of, solved
from game.rules.arms import arms_of
from game.rules.footing import Gap, footings
from game.rules.ground import Ground
from game.rules.kit import Kit
from game.rules.reach import judge_reach, reach_penalty
from game.rules.ruleset import Ruleset


@dataclass(frozen=True, slots=True)
class RollReport:
    """One way for Speed to fall, and the best play then."""

    roll: Roll
    chance: float
    odds: Odds
    mixes: tuple[Mix, Mix]


@dataclass(frozen=True, slots=True)
class PositionReport:
    """A position, and every round that can be fought from it, the likeliest first."""

    position: LanePosition
    odds: Odds
    turns: tuple[RollReport, ...]

    def usual(self, who: int) -> Mix:
        """How often he gives each order here, over all the Speed rolls."""
        parts = [(action, share * turn.chance) for turn in self.turns for action, share in turn.mixes[who].items()]
        return mix_of((action for action, _ in parts), (share for _, share in parts))


@dataclass(frozen=True, slots=True)
class DuelReport:
    ground: Ground
    odds: Odds
    scenes: tuple[PositionReport, ...]  # the start first; none if neither can ever attack


def report(rules: Ruleset, kits: tuple[Kit, Kit], ground: Ground, every_position: bool = False) -> DuelReport:
    """Unless every position is asked for, only those with both unhurt, as first armed and with no edge."""
    duel = solved(rules, *kits, ground)
    start, scenes = duel.start, []
    for position in duel.positions() if start.distance else ():
        if every_position or position._replace(distance=start.distance, inside=False) == start:
            turns = []
            for roll, chance in duel.rolls(position).items():
                stage = duel.stage(position, roll)
                mixes = mix_of(stage.actions, stage.mix), mix_of(stage.foe_actions, stage.foe_mix)
                turns.append(RollReport(roll, chance, duel.stage_odds(position, roll), mixes))
            scenes.append(
                PositionReport(position, duel.odds(position), tuple(sorted(turns, key=lambda turn: -turn.chance)))
            )
    scenes.sort(key=lambda scene: (scene.position != start, -(scene.position.distance or 0), scene.position.inside))
    return DuelReport(ground, duel.odds(), tuple(scenes))


def reach_penalties(rules: Ruleset, kits: tuple[Kit, Kit], inside: bool) -> tuple[int, int]:
    """What each pays in Speed with the shorter at bay, or inside and at distance 1."""
    first, second = (arms_of(rules, kit) for kit in kits)
    if pair := footings(first, second, Gap(1, Ground.OPEN), inside):
        return pair[0].penalty, pair[1].penalty
    own, foes = (
        reach_penalty(judge_reach(rules.options, one, other, inside), one, other)
        for one, other in ((first.main.weapon, second.main.weapon), (second.main.weapon, first.main.weapon))
    )
    return own, foes


def odds_data(odds: Odds) -> dict[str, Any]:
    """As JSON has it: `rounds` is null if the duel may never end."""
    return {
        "win": odds.win,
        "loss": odds.loss,
        "draw": odds.draw,
        "rounds": None if isinf(odds.rounds) else odds.rounds,
    }


def scene_data(scene: PositionReport) -> dict[str, Any]:
    rolls = [
        turn.roll._asdict() | {"chance": round(turn.chance, 6)} | odds_data(turn.odds) | {"mixes": turn.mixes}
        for turn in scene.turns
    ]
    return scene.position._asdict() | odds_data(scene.odds) | {"rolls": rolls}
