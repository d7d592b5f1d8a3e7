"""One round of a duel on the real board, with its walls and pits, valued by the lane duel that would follow it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from math import fsum
from typing import NamedTuple

from game.odds.chances import level_chances
from game.odds.duel import Duel, solve
from game.odds.exchange_summary import ExchangeSummary, summarise, summarise_by_lot
from game.odds.matrix_game import solve_game
from game.odds.position import DISCOUNT, LanePosition, meeting_ground
from game.rules.exchange import fends_off
from game.rules.footing import Gap, gap_between
from game.rules.ground import Ground
from game.rules.legality import legal_aims
from game.rules.opposed import modifiers, next_edge
from game.rules.orders import Action, Order
from game.rules.space import BoardSpace
from game.rules.terrain import Tile
from game.rules.view import View


@dataclass(frozen=True, slots=True)
class BoardGame:
    orders: tuple[Order, ...]
    foe_orders: tuple[Order, ...]
    payoffs: tuple[tuple[float, ...], ...]  # his value for each of his orders against each of the foe's
    mix: tuple[float, ...]
    foe_mix: tuple[float, ...]
    value: float


class _BoardEffect(NamedTuple):
    """The result of a test, before any Draw takes effect."""

    ground: Ground
    distance: int | None  # None if there is no line between them
    engaged: bool
    inside: bool
    damage: int = 0  # to the loser
    shaken: bool = False


_Effects = tuple[tuple[_BoardEffect, ...], ...]
"""For 1, 2, ... levels: the equally likely effects, which differ by the lot that picks among equal steps."""


Valuation = Callable[[Ground, LanePosition], float]
"""What the position after a round is worth to fighter 0."""


def solve_round(view: View, fighter: str, foe: str, rough: bool = False) -> BoardGame:
    """The best mixes for an engaged pair. Other fighters stand in the way, but are taken to do nothing."""
    round_ = BoardRound(view, fighter, foe, rough)
    orders, foe_orders = round_.orders(0), round_.orders(1)
    payoffs = tuple(tuple(round_.payoff(order, foe_order) for foe_order in foe_orders) for order in orders)
    value, mix, foe_mix = solve_game(payoffs)
    return BoardGame(orders, foe_orders, payoffs, mix, foe_mix, value)


class BoardRound:
    """The coming round of an engaged pair. Fighter 0 is the first-named, and positions are as he sees them.

    A `rough` round uses rough duels, and tells a Close's or a Withdrawal's tiles apart by the first step alone.
    A `valuation` takes the place of the lane duel's value.
    """

    def __init__(
        self, view: View, fighter: str, foe: str, rough: bool = False, valuation: Valuation | None = None
    ) -> None:
        self._view, self._ids, self._rough = view, (fighter, foe), rough
        self._valuation = valuation or self._duel_value
        self._numbers = view.level.rules.numbers
        self._men = view.fighters[fighter], view.fighters[foe]
        self._engagements = view.engagements[fighter][foe], view.engagements[foe][fighter]
        footing = self._engagements[0].footing
        self._no_effect = _BoardEffect(footing.gap.ground, footing.gap.distance, True, footing.inside)
        self._effects_by_order: dict[tuple[int, Order], _Effects] = {}
        self._duels: dict[Ground, Duel] = {}
        self._values: dict[tuple[int, _BoardEffect, Action, Action], float] = {}

    def orders(self, who: int) -> tuple[Order, ...]:
        """His legal aims, and a Close or Withdrawal to a named tile wherever the tile matters."""
        fighter, foe = self._ids[who], self._ids[1 - who]
        space = self._view.space(fighter, foe)
        orders: list[Order] = []
        for action in legal_aims(self._view, fighter, foe):
            tiles = space.steps_in() if action is Action.CLOSE else []
            tiles = space.steps_out() if action is Action.WITHDRAW else tiles
            if len(tiles) <= 1:
                orders.append(Order(action, foe))
            elif self._rough:
                orders += _by_first_step(action, foe, tiles, space)
            else:
                distinct: dict[_Effects, Order] = {}
                for towards in (None, *tiles):
                    order = Order(action, foe, towards)
                    distinct.setdefault(self._effects(who, order), order)
                orders += distinct.values()
        return tuple(orders)

    def payoff(self, order: Order, foe_order: Order) -> float:
        """What two orders are worth to fighter 0."""
        actions = _lasting(order.action), _lasting(foe_order.action)
        parts = []
        for chance, who, effect in self._results(order, foe_order):
            key = who, effect, *actions
            if (value := self._values.get(key)) is None:
                value = self._values[key] = self._valuation(effect.ground, self._after(*key))
            parts.append(chance * value)
        return round(DISCOUNT * fsum(parts), 9)

    def successors(self, order: Order, foe_order: Order) -> Iterator[tuple[float, Ground, LanePosition]]:
        """Where two orders may lead, and with what chance. One may be a Wait, or a March that the other pins."""
        for chance, who, effect in self._results(order, foe_order):
            yield chance, effect.ground, self._after(who, effect, order.action, foe_order.action)

    def _results(self, order: Order, foe_order: Order) -> Iterator[tuple[float, int, _BoardEffect]]:
        """Each way that the test may go: its chance, the winner, and what he does."""
        orders = order, foe_order
        aims = [each.action if each.aim else None for each in orders]
        own, foes = (
            modifiers(pair.footing, aims[who], aims[1 - who], self._men[who].edge, pair.roll.gain == "opening")[0]
            for who, pair in enumerate(self._engagements)
        )
        chances, tie = level_chances(self._numbers, own - foes), self._numbers.most_levels
        for who, wins in enumerate((chances[tie + 1 :], chances[tie - 1 :: -1])):
            if not aims[who]:
                if chance := fsum(wins):
                    yield chance, 0, self._no_effect
                continue
            shakes = fends_off(self._numbers, orders[who].action, self._engagements[who].roll.ready, aims[1 - who])
            for chance, effects in zip(wins, self._effects(who, orders[who]), strict=True):
                for effect in effects if chance else ():
                    yield chance / len(effects), who, effect._replace(shaken=True) if shakes else effect
        if chances[tie]:
            yield chances[tie], 0, self._no_effect

    def _duel_value(self, ground: Ground, position: LanePosition) -> float:
        if ground not in self._duels:
            man, foe = self._men
            self._duels[ground] = solve(self._view.level.rules, man.kit, foe.kit, ground, self._rough)
        return self._duels[ground].value(position)

    def _after(self, winner: int, effect: _BoardEffect, action: Action, foe_action: Action) -> LanePosition:
        (man, foe), numbers = self._men, self._numbers
        damage, foe_damage = (effect.damage, 0) if winner else (0, effect.damage)
        health = max(0, man.health - damage), max(0, foe.health - foe_damage)
        drawn = action is Action.DRAW, foe_action is Action.DRAW
        if not (effect.engaged or any(drawn)):
            return LanePosition(health)
        edges = (
            next_edge(numbers, action is Action.SET_UP, damage > 0, effect.shaken and winner == 1),
            next_edge(numbers, foe_action is Action.SET_UP, foe_damage > 0, effect.shaken and winner == 0),
        )
        return LanePosition(health, effect.distance, effect.inside and not any(drawn), edges, drawn)

    def _effects(self, who: int, order: Order) -> _Effects:
        known = self._effects_by_order.get((who, order))
        if known is None:
            levels = range(1, self._numbers.most_levels + 1)
            known = self._effects_by_order[who, order] = tuple(self._by_lot(who, order, each) for each in levels)
        return known

    def _by_lot(self, who: int, order: Order, levels: int) -> tuple[_BoardEffect, ...]:
        pair, space = self._engagements[who], self._view.space(self._ids[who], self._ids[1 - who], order.towards)
        won = order.action, levels, pair.roll.ready, pair.footing, space
        summaries = [summarise(*won)] if self._rough else summarise_by_lot(*won)
        effects = tuple(self._effect(who, summary) for summary in summaries)
        return effects if len(set(effects)) > 1 else effects[:1]

    def _effect(self, who: int, summary: ExchangeSummary[BoardSpace]) -> _BoardEffect:
        path, after, _hits, damage, shaken, into_pit = summary
        if into_pit:
            return self._no_effect._replace(damage=self._men[1 - who].health)
        end, gap = path[-1], path[-1].gap
        ground = gap.ground if gap else meeting_ground(self._view.board, end.at, end.foe_at)
        distance, inside = gap.distance if gap else None, after is not None and after.inside
        return _BoardEffect(ground, distance, after is not None, inside, damage, shaken)


def _lasting(action: Action) -> Action:
    """Set up and Draw have an effect that needs no won test. Apart from the test, any other order is as a Wait."""
    return action if action in (Action.SET_UP, Action.DRAW) else Action.WAIT


def _by_first_step(action: Action, foe: str, tiles: list[Tile], space: BoardSpace) -> list[Order]:
    """An order for each gap that a step to those tiles would leave. It names its tile only if they differ."""
    side = space.sides[space.at]
    others = {tile: owner for tile, owner in space.sides.items() if tile != space.at}
    by_gap: dict[Gap | None, Tile] = {}
    for tile in tiles:
        by_gap.setdefault(gap_between(space.board, others, side, tile, space.foe_at), tile)
    return [Order(action, foe, tile if len(by_gap) > 1 else None) for tile in by_gap.values()]
