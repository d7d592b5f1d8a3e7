"""The review of a duel: how the chance of winning moved, and how much of each move was dice and how much choices.

A chance is the lane duel's from that position with best play, counting a draw as half a win.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import fsum

from game.battle import Battle, Round
from game.errors import AtBayError
from game.odds.chances import DIFFERENCES, THROWS
from game.odds.position import locate
from game.odds.summary import Mix, mix_of, solved
from game.rules.events import Tested
from game.rules.ground import Ground
from game.rules.level import OTHER, Level, Side
from game.rules.opposed import success_levels
from game.rules.orders import WAIT, Order
from game.rules.state import State
from game.rules.view import View


@dataclass(frozen=True, slots=True)
class RoundReview:
    """The reviewed fighter's chance of winning at four moments of one round."""

    round: int
    ground: Ground
    engaged: bool
    before: float
    rolled: float  # once Speed is rolled
    ordered: float  # once both orders are shown
    after: float
    slips: tuple[float, float] = (0.0, 0.0)  # what his order, and the foe's, gave away against the best mix
    mixes: tuple[Mix, Mix] = field(default_factory=lambda: ({}, {}))  # empty while they are not engaged

    @property
    def speed_dice(self) -> float:
        return self.rolled - self.before

    @property
    def choices(self) -> float:
        """Slips, ground won or lost, and who guessed the other's order."""
        return self.ordered - self.rolled

    @property
    def guess(self) -> float:
        """The part of `choices` that came from which order met which: all that neither's slip accounts for."""
        return self.choices + self.slips[0] - self.slips[1] if self.engaged else 0.0

    @property
    def test_dice(self) -> float:
        return self.after - self.ordered

    @property
    def dice(self) -> float:
        return self.speed_dice + self.test_dice


@dataclass(frozen=True, slots=True)
class Review:
    """`start + dice + choices` is `end`."""

    start: float
    rounds: tuple[RoundReview, ...]

    @property
    def end(self) -> float:
        return self.rounds[-1].after if self.rounds else self.start

    @property
    def speed_dice(self) -> float:
        return fsum(each.speed_dice for each in self.rounds)

    @property
    def test_dice(self) -> float:
        return fsum(each.test_dice for each in self.rounds)

    @property
    def dice(self) -> float:
        return self.speed_dice + self.test_dice

    @property
    def choices(self) -> float:
        return fsum(each.choices for each in self.rounds)

    @property
    def guesses(self) -> float:
        return fsum(each.guess for each in self.rounds)


def review(level: Level, rounds: Sequence[Round], side: Side = "red") -> Review:
    """The rounds of a one-against-one battle, finished or not, as that side's fighter sees them."""
    ids = {fighter.side: id_ for id_, fighter in level.roster.items()}
    if len(level.fighters) != 2 or len(ids) != 2:
        raise AtBayError("only a battle of one against one can be reviewed as a duel")
    reviewer = _Reviewer(level, side, ids[side], ids[OTHER[side]])
    start = reviewer.chance(rounds[0].before if rounds else Battle(level).view.state)
    return Review(start, tuple(map(reviewer.review, rounds)))


@dataclass(frozen=True, slots=True)
class _Reviewer:
    level: Level
    side: Side
    fighter: str
    foe: str

    def chance(self, state: State) -> float:
        """His chance of winning from that state, before its Speed roll."""
        if state.result:
            return 0.5 if state.result.winner is None else float(state.result.winner == self.side)
        kits, ground, position, _ = locate(View(self.level, state), self.fighter, self.foe)
        return solved(self.level.rules, *kits, ground).odds(position).chance

    def review(self, round_: Round) -> RoundReview:
        view = View(self.level, round_.before)
        kits, ground, position, roll = locate(view, self.fighter, self.foe)
        before, after = self.chance(round_.before), self.chance(round_.after)
        if roll is None:
            return RoundReview(view.state.round, ground, False, before, before, after, after)
        duel = solved(self.level.rules, *kits, ground)
        rolled, ordered = duel.odds_after_roll(position, roll).chance, self._before_the_test(view, round_, after)
        return RoundReview(
            view.state.round, ground, True, before, rolled, ordered, after, *self._against_best_play(view, round_)
        )

    def _before_the_test(self, view: View, round_: Round, after: float) -> float:
        """The mean over the test dice: the engine fights the round again for each result that they could have had."""
        test = next((event for event in round_.events if isinstance(event, Tested)), None)
        if test is None:
            return after
        first, second = test.first, test.second
        lead, aims = first.total - first.die - second.total + second.die, (bool(first.action), bool(second.action))
        numbers = self.level.rules.numbers
        chances, total = {success_levels(numbers, first.total - second.total, *aims): after}, 0.0
        for difference, throws in DIFFERENCES.items():
            levels = success_levels(numbers, lead + difference, *aims)
            if levels not in chances:
                dice = _FixedDice({first.fighter: 1 + max(difference, 0), second.fighter: 1 - min(difference, 0)})
                red, blue = (self._orders(round_, side) for side in ("red", "blue"))
                chances[levels] = self.chance(Battle.imagine(view, dice).fight(red, blue).after)
            total += chances[levels] * throws
        return total / THROWS

    def _orders(self, round_: Round, side: Side) -> dict[str, Order]:
        return {id_: order for id_, order in round_.orders.items() if self.level.roster[id_].side == side}

    def _against_best_play(self, view: View, round_: Round) -> tuple[tuple[float, float], tuple[Mix, Mix]]:
        """The slips and the best mixes, on the real board: nobody is blamed for a step that a wall forbade."""
        from game.odds.board_round import BoardRound, solve_round  # brings numpy

        game, board_round = solve_round(view, self.fighter, self.foe), BoardRound(view, self.fighter, self.foe)
        order, foe_order = (round_.orders.get(id_, WAIT) for id_ in (self.fighter, self.foe))
        mix_items = zip(game.orders, game.mix, strict=True)
        foe_items = zip(game.foe_orders, game.foe_mix, strict=True)
        own = game.value - fsum(share * board_round.payoff(order, reply) for reply, share in foe_items)
        foes = fsum(share * board_round.payoff(reply, foe_order) for reply, share in mix_items) - game.value
        mix = mix_of((each.action for each in game.orders), game.mix)
        foe_mix = mix_of((each.action for each in game.foe_orders), game.foe_mix)
        # Values run from -1 to 1, and chances from 0 to 1.
        return (round(max(0.0, own / 2), 5), round(max(0.0, foes / 2), 5)), (mix, foe_mix)


@dataclass(frozen=True, slots=True)
class _FixedDice:
    """The given test dice, and 1 for every other roll: the next Speed roll is not read from a replayed round."""

    test: dict[str, int]

    def roll(self, round_: int, fighter: str, purpose: str, sides: int) -> int:
        return self.test[fighter] if purpose == "test" else 1
