"""Exact odds of one exchange on the board, for each order against each of the foe's."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache

from game.rules.dice import LOTS
from game.rules.exchange import Outcome, exchange
from game.rules.legality import legal_aims
from game.rules.opposed import modifiers, success_levels
from game.rules.orders import FOOTWORK, WAIT, Action, Order, Orders
from game.rules.ruleset import TEST_DIE, Numbers
from game.rules.space import BoardSpace
from game.rules.view import View

_THROWS = TEST_DIE * TEST_DIE


@dataclass(frozen=True, slots=True)
class Prospect:
    """One fighter's chances in an exchange."""

    win: Fraction  # that he wins the test
    wound: Fraction  # that he hits the other
    fell: Fraction  # that he puts the other out, by wounds or into a pit
    damage: Fraction  # what he deals, on average


@dataclass(frozen=True, slots=True)
class Forecast:
    """The odds of one pair's exchange, as if nobody else moved or struck."""

    own: Prospect
    foe: Prospect


Table = dict[Action | None, dict[Action | None, Forecast]]
"""By his order, and then by the foe's."""


@lru_cache(maxsize=256)
def level_counts(numbers: Numbers, lead: int, first_aims: bool, second_aims: bool) -> dict[int, int]:
    """How many of the 144 throws give each result of `success_levels`, when the first adds `lead` more to his die."""
    counts: dict[int, int] = {}
    for gap in range(1 - TEST_DIE, TEST_DIE):
        levels = success_levels(numbers, gap + lead, first_aims, second_aims)
        counts[levels] = counts.get(levels, 0) + TEST_DIE - abs(gap)
    return counts


def forecast(view: View, fighter: str, foe: str, orders: Orders) -> Forecast:
    """The odds for an engaged pair. `orders` hold theirs, and tell which friends Wait; one left out Waits."""
    return _weigh(view, _Attempt(view, fighter, foe, orders), _Attempt(view, foe, fighter, orders))


def odds_table(view: View, fighter: str, foe: str, orders: Orders | None = None) -> Table:
    """Each order that he may aim at the foe, against each of the foe's and against None: the foe aims elsewhere.

    `orders` are his own side's. If his own is not aimed at this foe, the table has a row None for it.
    """
    given = orders.get(fighter, WAIT) if orders is not None else None
    rows = []
    for action in legal_aims(view, fighter, foe, orders):
        order = given if given and given.aim == foe and given.action is action else Order(action, foe)
        rows.append(_Attempt(view, fighter, foe, {**(_busy(view) if orders is None else orders), fighter: order}))
    if given and given.aim != foe:
        rows.append(_Attempt(view, fighter, foe, {}))
    # The foe's friends are taken to Wait only where he could not Withdraw without trading places.
    unaided = legal_aims(view, foe, fighter)
    replies = [
        _Attempt(view, foe, fighter, {**(_busy(view) if action in unaided else {}), foe: Order(action, fighter)})
        for action in legal_aims(view, foe, fighter, {})
    ]
    replies.append(_Attempt(view, foe, fighter, {}))
    return {row.action: {reply.action: _weigh(view, row, reply) for reply in replies} for row in rows}


class _Attempt:
    """One fighter's order against the other, and what each number of success levels would make of it."""

    def __init__(self, view: View, fighter: str, foe: str, orders: Orders) -> None:
        order = orders.get(fighter, WAIT)
        self.action = order.action if order.aim == foe else None
        self.pair, self.edge = view.engagements[fighter][foe], view.fighters[fighter].edge
        self.gains: dict[int, tuple[int, int, int]] = {}
        """By levels, summed over every lot for a step: the wounds, the falls and the damage."""
        if self.action:
            space = view.space(fighter, foe, order.towards, orders if self.action is Action.WITHDRAW else None)
            health = view.fighters[foe].health
            for levels in range(1, view.level.rules.numbers.most_levels + 1):
                outcomes = self._outcomes(self.action, levels, space)
                weight = LOTS // len(outcomes)
                self.gains[levels] = (
                    weight * sum(outcome.hits > 0 for outcome in outcomes),
                    weight * sum(outcome.into_pit or outcome.damage >= health for outcome in outcomes),
                    weight * sum(outcome.damage for outcome in outcomes),
                )

    def _outcomes(self, action: Action, levels: int, space: BoardSpace) -> list[Outcome[BoardSpace]]:
        """One for each lot, or just one if the lot has no choice to make."""
        footing, ready = self.pair.footing, self.pair.roll.ready

        def drawing(lot: int) -> Outcome[BoardSpace]:
            where = replace(space, lot=lot)
            return exchange(action, levels, ready, footing.arms, footing.foe_arms, footing.inside, where)

        first = drawing(1)
        if action not in FOOTWORK or [step.at for step in first.steps] == [step.at for step in drawing(2).steps]:
            return [first]
        return [drawing(lot) for lot in range(1, LOTS + 1)]

    def bonus(self, foe_action: Action | None) -> int:
        return modifiers(self.pair.footing, self.action, foe_action, self.edge, self.pair.roll.gain == "opening")[0]

    def prospect(self, counts: dict[int, int], sign: int) -> Prospect:
        won = [(count, self.gains[levels * sign]) for levels, count in counts.items() if levels * sign > 0]
        sums = (Fraction(sum(count * gain[part] for count, gain in won), _THROWS * LOTS) for part in range(3))
        return Prospect(Fraction(sum(count for count, _ in won), _THROWS), *sums)


def _weigh(view: View, own: _Attempt, foes: _Attempt) -> Forecast:
    lead = own.bonus(foes.action) - foes.bonus(own.action)
    counts = level_counts(view.level.rules.numbers, lead, own.action is not None, foes.action is not None)
    return Forecast(own.prospect(counts, 1), foes.prospect(counts, -1))


def _busy(view: View) -> dict[str, Order]:
    """Orders under which nobody Waits."""
    return dict.fromkeys(view.fighters, Order(Action.MARCH))
