"""The coming round for one side: what each fighter risks from all his foes together, and what each order would do.

One d12 serves all of a fighter's tests, so the attacks on him are independent only once his die is known. Everything
here is therefore worked out for each face of his die, and averaged last. The blows are exact. Footwork is judged on the
board as it stands now, though an earlier step of the same round may block it or clear its way.
"""

from collections.abc import Iterable
from functools import lru_cache, reduce
from itertools import product
from operator import attrgetter
from typing import NamedTuple

from game.odds.exchange_summary import summarise_by_lot
from game.odds.intent import Intent, Intents
from game.rules.legality import legal_aims
from game.rules.opposed import modifiers, success_levels
from game.rules.orders import BLOWS, FOOTWORK, WAIT, Action, Order, Orders
from game.rules.ruleset import TEST_DIE, Numbers
from game.rules.view import View

_FACES = range(TEST_DIE)
_ALWAYS = (1.0,) * TEST_DIE
_mean = attrgetter("mean")

_Losses = dict[int, float]
"""The chance of each loss of health above 0. A loss is never more than he has, and a pit takes it all."""


class _Harm:
    """The losses for each face of the victim's die. It compares by identity, which makes it a cheap key for caches."""

    def __init__(self, faces: Iterable[_Losses]) -> None:
        self.faces = list(faces)
        self.mean = sum(loss * chance for losses in self.faces for loss, chance in losses.items()) / TEST_DIE

    def chance_of(self, loss: int) -> float:
        return sum(losses.get(loss, 0.0) for losses in self.faces) / TEST_DIE


_NO_HARM = _Harm({} for _ in _FACES)


class Danger(NamedTuple):
    falls: float  # the chance that he falls this round
    wounds: float  # the health that he loses, on average
    wounded: float  # the chance that he loses any
    foes: tuple[str, ...]  # those who aim at him, the most harmful first
    harms: tuple[float, ...]  # the health that each of them would take if he were alone, on average


class OrderOutlook(NamedTuple):
    """What one order would do. `deals` and `fells` are his own doing, whatever his friends add."""

    order: Order
    wins: float  # the chance that he wins the test against its foe
    deals: float  # the health that this foe loses, on average
    fells: float
    danger: Danger


class Outlook:
    """For one side's `orders` against the foe's `intents`. With no intents every number is the worst case.

    In the worst case all the foes engaged with a fighter aim at him, with the orders most likely to fell him, and his
    own order meets the reply against which it deals least. So not every fighter's worst case can happen at once.
    """

    def __init__(self, view: View, orders: Orders, intents: Intents | None) -> None:
        self.view, self.orders, self.intents = view, dict(orders), intents
        self._dangers: dict[tuple[str, Order], Danger] = {}
        self._standing: dict[tuple[str, Order, str], tuple[float, ...]] = {}
        self._outlooks: dict[tuple[str, Order], OrderOutlook] = {}

    @property
    def worst_case(self) -> bool:
        return self.intents is None

    def danger(self, fighter: str, order: Order | None = None) -> Danger:
        """What he risks with that order. By default it is the one that he has or, for a foe, his whole intent."""
        if order is None:
            cases = [(self.danger(fighter, each), chance) for each, chance in self._intent(fighter).chances.items()]
            falls, wounds, wounded = (sum(case[:3][part] * chance for case, chance in cases) for part in range(3))
            return Danger(falls, wounds, wounded, cases[0][0].foes, cases[0][0].harms)
        if (fighter, order) not in self._dangers:
            self._dangers[fighter, order] = self._danger(fighter, order)
        return self._dangers[fighter, order]

    def choices(self, fighter: str, foe: str) -> list[OrderOutlook]:
        """Each order that he may aim at a foe he is engaged with. His present order keeps the tile it heads for."""
        given = self.orders.get(fighter, WAIT)
        return [
            self.of(fighter, given if (given.action, given.aim) == (action, foe) else Order(action, foe))
            for action in legal_aims(self.view, fighter, foe, self.orders)
        ]

    def of(self, fighter: str, order: Order) -> OrderOutlook:
        """For any legal order of his, with his friends' left as they are."""
        if (fighter, order) not in self._outlooks:
            deals, fells, wins = self._dealt(fighter, order, order.aim) if order.aim else (0.0, 0.0, 0.0)
            self._outlooks[fighter, order] = OrderOutlook(order, wins, deals, fells, self.danger(fighter, order))
        return self._outlooks[fighter, order]

    def _dealt(self, fighter: str, order: Order, foe: str) -> tuple[float, float, float]:
        """The foe's mean loss, the chance that he falls, and the chance that he loses the test."""
        view, health = self.view, self.view.fighters[foe].health

        def against(reply: Order) -> tuple[float, float, float]:
            harm = self._attack(fighter, order, foe, reply)
            if order.action in FOOTWORK and harm is not _NO_HARM:
                there = self._still_standing(foe, reply, fighter)
                harm = _Harm(_mix([case]) for case in zip(harm.faces, there, strict=True))
            levels = _level_chances(view.level.rules.numbers, _lead(view, fighter, order, foe, reply), _ALWAYS)
            return harm.mean, harm.chance_of(health), sum(map(sum, levels)) / TEST_DIE

        if self.intents is None:
            return min(against(reply) for reply in _possible_orders(view, foe, fighter))
        results = [(against(reply), chance) for reply, chance in self._intent(foe).chances.items()]
        deals, fells, wins = (sum(result[part] * chance for result, chance in results) for part in range(3))
        return deals, fells, wins

    def _danger(self, fighter: str, order: Order) -> Danger:
        health, foes = self.view.fighters[fighter].health, self.view.engagements[fighter]
        if self.intents is None:
            options = {foe: self._possible_attacks(foe, fighter, order) for foe in foes}
            totals = [_NO_HARM]
            for harms in options.values():
                totals = _unsurpassed(_add(total, harm, health) for total in totals for harm in harms)
            total = max(totals, key=lambda total: (round(total.chance_of(health), 9), total.mean))
            means = {foe: harms[0].mean for foe, harms in options.items()}
        else:
            attacks = {foe: self._attacks(foe, fighter, order) for foe in foes if self._intent(foe).eyes == fighter}
            total, means = _together(attacks.values(), health), {foe: harm.mean for foe, harm in attacks.items()}
        numbers = total.chance_of(health), total.mean, sum(sum(losses.values()) for losses in total.faces) / TEST_DIE
        falls, wounds, wounded = (round(number, 9) for number in numbers)
        worst_first = tuple(sorted(means, key=means.__getitem__, reverse=True))
        return Danger(falls, wounds, wounded, worst_first, tuple(means[foe] for foe in worst_first))

    def _possible_attacks(self, foe: str, fighter: str, order: Order) -> list[_Harm]:
        attacks = _harmful_orders(self.view, foe, fighter)
        return _unsurpassed([_NO_HARM, *(self._attack(foe, each, fighter, order) for each in attacks)])

    def _worst_blow(self, foe: str, fighter: str, order: Order) -> _Harm:
        blows = (each for each in _harmful_orders(self.view, foe, fighter) if each.action in BLOWS)
        return max((self._attack(foe, each, fighter, order) for each in blows), key=_mean, default=_NO_HARM)

    def _intent(self, fighter: str) -> Intent:
        intent = self.intents.get(fighter) if self.intents else None
        return intent or Intent.certain(self.orders.get(fighter, WAIT))

    def _attacks(self, attacker: str, victim: str, reply: Order, blows_only: bool = False) -> _Harm:
        """The harm from all the orders of the attacker's intent, each by its chance."""
        harms = [
            (harm, chance)
            for order, chance in self._intent(attacker).chances.items()
            if order.action in BLOWS or not blows_only
            if (harm := self._attack(attacker, order, victim, reply)) is not _NO_HARM
        ]
        return _either(tuple(harms)) if harms else _NO_HARM

    def _attack(self, attacker: str, order: Order, victim: str, reply: Order) -> _Harm:
        view = self.view
        by_level = _losses_by_level(view, attacker, order, victim, self._waiting_friends(attacker, order))
        if not any(by_level):
            return _NO_HARM
        acts = self._still_standing(attacker, order, victim) if order.action in FOOTWORK else _ALWAYS
        return _harm(view.level.rules.numbers, _lead(view, attacker, order, victim, reply), acts, by_level)

    def _waiting_friends(self, fighter: str, order: Order) -> frozenset[str]:
        """Those with whom his Withdrawal may trade places."""
        if order.action is not Action.WITHDRAW or (self.intents is None and fighter not in self.orders):
            return frozenset()
        band = self.view.band(self.view.fighters[fighter].side)
        return frozenset(man.id for man in band if self._intent(man.id).likeliest.action is Action.WAIT)

    def _still_standing(self, fighter: str, order: Order, leaving_out: str) -> tuple[float, ...]:
        """For each face of his die, the chance that he outlives the blows of all foes but one. Footwork comes later."""
        key = fighter, order, leaving_out
        if key not in self._standing:
            health = self.view.fighters[fighter].health
            foes = (foe for foe in self.view.engagements[fighter] if foe != leaving_out)
            if self.intents is None and fighter in self.orders:
                harms = [self._worst_blow(foe, fighter, order) for foe in foes]
            else:
                harms = [self._attacks(foe, fighter, order, True) for foe in foes if self._intent(foe).eyes == fighter]
            self._standing[key] = tuple(1 - losses.get(health, 0.0) for losses in _together(harms, health).faces)
        return self._standing[key]


def _possible_orders(view: View, foe: str, fighter: str) -> list[Order]:
    return [Order(action, fighter) for action in legal_aims(view, foe, fighter)]


@lru_cache(maxsize=256)
def _harmful_orders(view: View, foe: str, fighter: str) -> list[Order]:
    if not view.engagements[foe][fighter].roll.ready:
        return []
    orders = _possible_orders(view, foe, fighter)
    return [order for order in orders if any(_losses_by_level(view, foe, order, fighter, frozenset()))]


def _lead(view: View, fighter: str, order: Order, foe: str, reply: Order) -> int:
    """What he adds to his die, less what the foe at whom he aims adds."""
    own, foes, roll, foe_roll = view.engagements[fighter][foe]
    action, foe_action = order.action, reply.action if reply.aim == fighter else None
    return (
        modifiers(own, action, foe_action, view.fighters[fighter].edge, roll.gain == "opening")[0]
        - modifiers(foes, foe_action, action, view.fighters[foe].edge, foe_roll.gain == "opening")[0]
    )


_ByLevel = tuple[tuple[tuple[int, float], ...], ...]
"""For a win by 1, 2, ... levels: each loss above 0, and its chance by the lot that picks among equal steps."""


@lru_cache(maxsize=1024)
def _losses_by_level(view: View, attacker: str, order: Order, victim: str, waiting: frozenset[str]) -> _ByLevel:
    pair, health = view.engagements[attacker][victim], view.fighters[victim].health
    if not pair.roll.ready:  # nothing of his can hurt, and the steps need not be worked out
        return ()
    space = view.space(attacker, victim, order.towards)
    space.waiting = frozenset(view.fighters[friend].at for friend in waiting if friend != attacker)

    def losses(levels: int) -> tuple[tuple[int, float], ...]:
        summaries = summarise_by_lot(order.action, levels, pair.roll.ready, pair.footing, space)
        lost = [health if each.into_pit else min(health, each.damage) for each in summaries]
        return tuple((loss, lost.count(loss) / len(lost)) for loss in sorted(set(lost)) if loss)

    return tuple(losses(levels + 1) for levels in range(view.level.rules.numbers.most_levels))


@lru_cache(maxsize=1024)
def _level_chances(numbers: Numbers, lead: int, acts: tuple[float, ...]) -> list[list[float]]:
    """For each face of the victim's die, the chances that the attacker wins by 1, 2, ... levels and lives to act."""
    chances = [[0.0] * numbers.most_levels for _ in _FACES]
    for face, own in product(_FACES, _FACES):
        if (levels := success_levels(numbers, lead + own - face)) > 0:
            chances[face][levels - 1] += acts[own] / TEST_DIE
    return chances


@lru_cache(maxsize=1024)
def _harm(numbers: Numbers, lead: int, acts: tuple[float, ...], by_level: _ByLevel) -> _Harm:
    losses = [dict(each) for each in by_level]
    return _Harm(_mix(zip(losses, chances, strict=True)) for chances in _level_chances(numbers, lead, acts))


def _mix(cases: Iterable[tuple[_Losses, float]]) -> _Losses:
    """The losses from cases of which at most one happens, each with its chance."""
    mixed: _Losses = {}
    for losses, weight in cases:
        for loss, chance in losses.items() if weight else ():
            mixed[loss] = mixed.get(loss, 0.0) + weight * chance
    return mixed


@lru_cache(maxsize=256)
def _either(cases: tuple[tuple[_Harm, float], ...]) -> _Harm:
    return _Harm(_mix((harm.faces[face], chance) for harm, chance in cases) for face in _FACES)


@lru_cache(maxsize=512)
def _add(first: _Harm, second: _Harm, health: int) -> _Harm:
    """The harm from two attackers, whose dice are independent."""

    def add(own: _Losses, others: _Losses) -> _Losses:
        total = _mix([(own, 1 - sum(others.values())), (others, 1 - sum(own.values()))])
        for (loss, chance), (more, other_chance) in product(own.items(), others.items()):
            both = min(health, loss + more)
            total[both] = total.get(both, 0.0) + chance * other_chance
        return total

    if _NO_HARM in (first, second):
        return second if first is _NO_HARM else first
    return _Harm(map(add, first.faces, second.faces))


def _together(harms: Iterable[_Harm], health: int) -> _Harm:
    return reduce(lambda total, harm: _add(total, harm, health), harms, _NO_HARM)


def _unsurpassed(harms: Iterable[_Harm]) -> list[_Harm]:
    """Those that no other outdoes, the worst on average first. Only they can be part of a worst case."""
    kept: list[_Harm] = []
    for harm in sorted(harms, key=_mean, reverse=True):
        if not any(_outdoes(other, harm) for other in kept):
            kept.append(harm)
    return kept


@lru_cache(maxsize=2048)
def _outdoes(harm: _Harm, other: _Harm) -> bool:
    """Whether it is at least as likely as the other to reach any loss, whatever the victim rolls."""

    def at_least(losses: _Losses, least: int) -> float:
        return round(sum(chance for loss, chance in losses.items() if loss >= least), 9)

    return all(
        at_least(own, least) >= at_least(others, least)
        for own, others in zip(harm.faces, other.faces, strict=True)
        for least in others
    )
