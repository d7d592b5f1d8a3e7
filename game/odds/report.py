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
    """One result of the Speed roll, and the best play after it."""

    roll: Roll
    chance: float
    odds: Odds
    mixes: tuple[Mix, Mix]


@dataclass(frozen=True, slots=True)
class PositionReport:
    """A position, and every round that can be fought from it, the likeliest first."""

    position: LanePosition
    odds: Odds
    rolls: tuple[RollReport, ...]

    def mean_mix(self, who: int) -> Mix:
        """How often he gives each order here, over all the Speed rolls."""
        parts = [
            (action, share * rolled.chance) for rolled in self.rolls for action, share in rolled.mixes[who].items()
        ]
        return mix_of((action for action, _ in parts), (share for _, share in parts))


@dataclass(frozen=True, slots=True)
class DuelReport:
    ground: Ground
    odds: Odds
    positions: tuple[PositionReport, ...]  # the start first; none if neither can ever attack


def report(rules: Ruleset, kits: tuple[Kit, Kit], ground: Ground, every_position: bool = False) -> DuelReport:
    """Lists only positions with both fighters unhurt, as first armed and with no edge, unless `every_position`."""
    duel = solved(rules, *kits, ground)
    start, positions = duel.start, []
    for position in duel.positions() if start.distance else ():
        if every_position or position._replace(distance=start.distance, inside=False) == start:
            rolls = []
            for roll, chance in duel.rolls(position).items():
                game = duel.round_game(position, roll)
                mixes = mix_of(game.actions, game.mix), mix_of(game.foe_actions, game.foe_mix)
                rolls.append(RollReport(roll, chance, duel.odds_after_roll(position, roll), mixes))
            positions.append(
                PositionReport(position, duel.odds(position), tuple(sorted(rolls, key=lambda rolled: -rolled.chance)))
            )
    positions.sort(key=lambda entry: (entry.position != start, -(entry.position.distance or 0), entry.position.inside))
    return DuelReport(ground, duel.odds(), tuple(positions))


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
    """For JSON output: `rounds` is null if the duel may never end."""
    return {
        "win": odds.win,
        "loss": odds.loss,
        "draw": odds.draw,
        "rounds": None if isinf(odds.rounds) else odds.rounds,
    }


def position_data(entry: PositionReport) -> dict[str, Any]:
    rolls = [
        rolled.roll._asdict() | {"chance": round(rolled.chance, 6)} | odds_data(rolled.odds) | {"mixes": rolled.mixes}
        for rolled in entry.rolls
    ]
    return entry.position._asdict() | odds_data(entry.odds) | {"rolls": rolls}
