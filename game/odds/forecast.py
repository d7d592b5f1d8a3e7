"""Exact odds of one exchange on the board, for each order against each of the foe's."""

from dataclasses import dataclass
from fractions import Fraction

from game.odds.chances import THROWS, level_counts
from game.odds.exchange_summary import summarise_by_lot
from game.rules.dice import LOTS
from game.rules.legality import legal_aims
from game.rules.opposed import modifiers
from game.rules.orders import WAIT, Action, Order, Orders
from game.rules.view import View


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


def forecast(view: View, fighter: str, foe: str, orders: Orders) -> Forecast:
    """The odds for an engaged pair. `orders` hold theirs, and tell which friends Wait; one left out Waits."""
    return _forecast(view, _Attempt(view, fighter, foe, orders), _Attempt(view, foe, fighter, orders))


def odds_table(view: View, fighter: str, foe: str, orders: Orders | None = None) -> Table:
    """Each order that he may aim at the foe, against each of the foe's and against None: the foe aims elsewhere.

    `orders` are his own side's. If his own is not aimed at this foe, the table has a row None for it.
    """
    given = orders.get(fighter, WAIT) if orders is not None else None
    rows = []
    for action in legal_aims(view, fighter, foe, orders):
        order = given if given and given.aim == foe and given.action is action else Order(action, foe)
        rows.append(
            _Attempt(view, fighter, foe, {**(_nobody_waiting(view) if orders is None else orders), fighter: order})
        )
    if given and given.aim != foe:
        rows.append(_Attempt(view, fighter, foe, {}))
    # The foe's friends are taken to Wait only where he could not Withdraw without trading places.
    unaided = legal_aims(view, foe, fighter)
    replies = [
        _Attempt(
            view, foe, fighter, {**(_nobody_waiting(view) if action in unaided else {}), foe: Order(action, fighter)}
        )
        for action in legal_aims(view, foe, fighter, {})
    ]
    replies.append(_Attempt(view, foe, fighter, {}))
    return {row.action: {reply.action: _forecast(view, row, reply) for reply in replies} for row in rows}


class _Attempt:
    """One fighter's order against the other, and its results for each number of success levels."""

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
                summaries = summarise_by_lot(self.action, levels, self.pair.roll.ready, self.pair.footing, space)
                weight, wounds, falls, dealt = LOTS // len(summaries), 0, 0, 0
                for _path, _footing, hits, damage, _shaken, into_pit in summaries:
                    wounds += hits > 0
                    falls += into_pit or damage >= health
                    dealt += damage
                self.gains[levels] = weight * wounds, weight * falls, weight * dealt

    def bonus(self, foe_action: Action | None) -> int:
        return modifiers(self.pair.footing, self.action, foe_action, self.edge, self.pair.roll.gain == "opening")[0]

    def prospect(self, counts: dict[int, int], sign: int) -> Prospect:
        won = [(count, self.gains[levels * sign]) for levels, count in counts.items() if levels * sign > 0]
        sums = (Fraction(sum(count * gain[part] for count, gain in won), THROWS * LOTS) for part in range(3))
        return Prospect(Fraction(sum(count for count, _ in won), THROWS), *sums)


def _forecast(view: View, own: _Attempt, foes: _Attempt) -> Forecast:
    lead = own.bonus(foes.action) - foes.bonus(own.action)
    counts = level_counts(view.level.rules.numbers, lead, own.action is not None, foes.action is not None)
    return Forecast(own.prospect(counts, 1), foes.prospect(counts, -1))


def _nobody_waiting(view: View) -> dict[str, Order]:
    """Orders under which nobody Waits."""
    return dict.fromkeys(view.fighters, Order(Action.MARCH))
