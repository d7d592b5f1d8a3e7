"""Exact odds of one exchange on the board, for each order against each of the foe's."""

from dataclasses import dataclass, replace
from fractions import Fraction

from game.rules.dice import LOTS
from game.rules.exchange import exchange
from game.rules.legality import legal_aims
from game.rules.opposed import modifiers, success_levels
from game.rules.orders import FOOTWORK, WAIT, Action, Order, Orders
from game.rules.ruleset import TEST_DIE, Numbers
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


def level_counts(numbers: Numbers, lead: int, first_aims: bool, second_aims: bool) -> dict[int, int]:
    """How many of the 144 throws give each result of `success_levels`, when the first adds `lead` more to his die."""
    counts: dict[int, int] = {}
    for gap in range(1 - TEST_DIE, TEST_DIE):
        levels = success_levels(numbers, gap + lead, first_aims, second_aims)
        counts[levels] = counts.get(levels, 0) + TEST_DIE - abs(gap)
    return counts


def forecast(view: View, fighter: str, foe: str, orders: Orders) -> Forecast:
    """The odds for an engaged pair. `orders` hold theirs, and tell which friends Wait; one left out Waits."""
    action, foe_action = _aimed(orders, fighter, foe), _aimed(orders, foe, fighter)
    lead = _bonus(view, fighter, foe, action, foe_action) - _bonus(view, foe, fighter, foe_action, action)
    counts = level_counts(view.level.rules.numbers, lead, action is not None, foe_action is not None)
    won = {levels: count for levels, count in counts.items() if levels > 0}
    lost = {-levels: count for levels, count in counts.items() if levels < 0}
    return Forecast(_prospect(view, fighter, foe, orders, won), _prospect(view, foe, fighter, orders, lost))


def replies(view: View, fighter: str, foe: str) -> list[Action | None]:
    """All that the foe might aim at him, and last None: the foe aims elsewhere or nowhere."""
    return [*legal_aims(view, foe, fighter, {}), None]


def against_each(view: View, fighter: str, foe: str, orders: Orders) -> dict[Action | None, Forecast]:
    """The odds of his order in `orders`, which are his own side's, against each of the foe's `replies`."""
    friends = [man.id for man in view.band(view.fighters[foe].side)]
    unaided = legal_aims(view, foe, fighter)
    row = {}
    for reply in replies(view, fighter, foe):
        # The foe's friends are taken to Wait only where he could not Withdraw without trading places.
        busy = dict.fromkeys(friends, Order(Action.MARCH)) if reply in unaided else {}
        row[reply] = forecast(view, fighter, foe, {**orders, **busy, foe: Order(reply, fighter) if reply else WAIT})
    return row


def _aimed(orders: Orders, fighter: str, foe: str) -> Action | None:
    order = orders.get(fighter, WAIT)
    return order.action if order.aim == foe else None


def _bonus(view: View, fighter: str, foe: str, action: Action | None, foe_action: Action | None) -> int:
    bout = view.bouts[fighter][foe]
    return modifiers(bout.footing, action, foe_action, view.fighters[fighter].edge, bout.roll.gain == "opening")[0]


def _prospect(view: View, fighter: str, foe: str, orders: Orders, won: dict[int, int]) -> Prospect:
    order, bout = orders.get(fighter, WAIT), view.bouts[fighter][foe]
    footing, health = bout.footing, view.fighters[foe].health
    # A step's lot can change only what spare levels do, and so matters only to one who is ready to hit.
    lots = range(1, LOTS + 1) if won and order.action in FOOTWORK and bout.roll.ready else range(1, 2)
    wounds = falls = damage = 0
    space = view.space(fighter, foe, order.towards, orders if order.action is Action.WITHDRAW else None)
    for lot in lots:
        space = replace(space, lot=lot)
        for levels, count in won.items():
            outcome = exchange(
                order.action, levels, bout.roll.ready, footing.arms, footing.foe_arms, footing.inside, space
            )
            wounds += count * (outcome.hits > 0)
            falls += count * (outcome.into_pit or outcome.damage >= health)
            damage += count * outcome.damage
    cases = _THROWS * len(lots)
    return Prospect(
        Fraction(sum(won.values()), _THROWS), Fraction(wounds, cases), Fraction(falls, cases), Fraction(damage, cases)
    )
