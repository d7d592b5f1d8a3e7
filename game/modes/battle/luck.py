"""Each side's dice in a battle, compared with their expected values."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist

from game.battle import Round
from game.modes.battle.round_events import events_by_type
from game.odds.chances import level_counts
from game.odds.forecast import forecast
from game.rules.events import Tested, Throw
from game.rules.level import OTHER, SIDES, Level, Side
from game.rules.ruleset import TEST_DIE
from game.rules.view import View

_CLEAR, _EXTREME = 0.25, 0.05  # the shares of battles with dice as lopsided
_NOTABLE = 0.125  # of both sides' expected total: a side further ahead of its due than this had the better luck


@dataclass(frozen=True, slots=True)
class Rolls:
    sides: int
    dice: tuple[int, ...]

    @property
    def mean(self) -> float | None:
        return sum(self.dice) / len(self.dice) if self.dice else None

    @property
    def expected(self) -> float:
        return (self.sides + 1) / 2

    @property
    def surplus(self) -> float:
        return sum(self.dice) - self.expected * len(self.dice)

    @property
    def variance(self) -> float:
        """The variance of the sum of the dice."""
        return len(self.dice) * (self.sides**2 - 1) / 12


@dataclass(frozen=True, slots=True)
class Luck:
    """One side's dice and results. Expected values are the averages for the orders that both sides really gave."""

    speed: Rolls  # only those of engaged fighters: the others' did not matter
    tests: Rolls
    won: int
    expected_won: float
    damage: int
    expected_damage: float


def luck_of(level: Level, rounds: Sequence[Round]) -> dict[Side, Luck]:
    return {side: _luck(level, rounds, side) for side in SIDES}


def luck_percentile(own: Luck, foes: Luck) -> float:
    """The share of such battles in which this side's dice, less the foe's, would be worse (normal approximation)."""
    spread = sqrt(sum(rolls.variance for luck in (own, foes) for rolls in (luck.speed, luck.tests)))
    lead = own.speed.surplus + own.tests.surplus - foes.speed.surplus - foes.tests.surplus
    return NormalDist().cdf(lead / spread) if spread else 0.5


def favoured(luck: Mapping[Side, Luck]) -> Side | None:
    """The side that rolled clearly higher, if it also beat its expected wins and damage and the foe did no better."""
    for side in SIDES:
        own, foes = luck[side], luck[OTHER[side]]
        wins = own.won - own.expected_won > max(0, foes.won - foes.expected_won)
        damage = own.damage - own.expected_damage >= max(0, foes.damage - foes.expected_damage)
        if wins and damage and luck_percentile(own, foes) > 1 - _CLEAR:
            return side
    return None


def dice_verdict(luck: Mapping[Side, Luck]) -> str:
    """A sentence that no figure in `luck` contradicts."""
    red, blue = luck["red"], luck["blue"]
    share = luck_percentile(red, blue)
    tail = min(share, 1 - share)
    if side := favoured(luck):
        return f"The dice {'leaned to' if tail > _EXTREME else 'were strongly for'} {side.capitalize()}."
    wins = (red.won - red.expected_won) - (blue.won - blue.expected_won)
    damage = (red.damage - red.expected_damage) - (blue.damage - blue.expected_damage)
    for surprise, expected, figure in (
        (wins, red.expected_won + blue.expected_won, "tests won"),
        (damage, red.expected_damage + blue.expected_damage, "damage"),
    ):
        if abs(surprise) > max(1, _NOTABLE * expected):
            return f"{'Red' if surprise > 0 else 'Blue'} had the better of the luck in {figure}."
    return "The dice were about even." if tail >= _CLEAR else "The dice cut both ways."


def throws(level: Level, fought: Round, side: Side) -> Iterator[tuple[Tested, Throw, Throw]]:
    """Each test of a round, with that side's throw and then the foe's."""
    for test in events_by_type(fought).tests:
        ours = level.roster[test.first.fighter].side == side
        yield (test, test.first, test.second) if ours else (test, test.second, test.first)


def _luck(level: Level, rounds: Sequence[Round], side: Side) -> Luck:
    speed: list[int] = []
    dice: list[int] = []
    won = damage = 0
    expected_won = expected_damage = 0.0
    for fought in rounds:
        engaged = fought.before.engaged()
        speed += [man.die for man in fought.before.fighters if man.side == side and man.id in engaged and man.die]
        tests = list(throws(level, fought, side))
        if not tests:
            continue
        dice += {own.fighter: own.die for _, own, _ in tests}.values()  # a fighter rolls one die for all his tests
        view = View(level, fought.before)
        for test, own, foe in tests:
            lead = own.total - own.die - foe.total + foe.die
            counts = level_counts(level.rules.numbers, lead, own.action is not None, foe.action is not None)
            won += test.winner == own.fighter
            expected_won += sum(count for levels, count in counts.items() if levels > 0) / TEST_DIE**2
            if own.action and foe.fighter in view.engagements[own.fighter]:
                expected_damage += float(forecast(view, own.fighter, foe.fighter, fought.orders).own.damage)
        wounds = events_by_type(fought).wounds
        damage += sum(wound.total for wound in wounds if level.roster[wound.by].side == side)
    rolled = Rolls(level.rules.options.speed_die, tuple(speed)), Rolls(TEST_DIE, tuple(dice))
    return Luck(*rolled, won, expected_won, damage, expected_damage)
