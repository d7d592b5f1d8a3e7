"""One round of a duel on the real board, with its walls and pits, valued by the lane duel that would follow it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from math import fsum
from operator import mul

from game.odds.board_effects import BoardEffect, Effects, effects_of, no_effect, stand_of
from game.odds.chances import level_chances
from game.odds.duel import Duel, solve
from game.odds.matrix_game import solve_game
from game.odds.position import DISCOUNT, LanePosition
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
        self._stands = stand_of(view, fighter, foe), stand_of(view, foe, fighter)
        self._no_effect = no_effect(self._engagements[0].footing)
        self._duels: dict[Ground, Duel] = {}
        self._values: dict[tuple[int, BoardEffect, Action, Action], float] = {}
        self._win_values: dict[tuple[int, Action, Tile | None, bool, Action], list[float]] = {}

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
                distinct: dict[Effects, Order] = {}
                for towards in (None, *tiles):
                    order = Order(action, foe, towards)
                    distinct.setdefault(effects_of(self._stands[who], order, False), order)
                orders += distinct.values()
        return tuple(orders)

    def payoff(self, order: Order, foe_order: Order) -> float:
        """What two orders are worth to fighter 0."""
        orders, actions = (order, foe_order), (_lasting(order.action), _lasting(foe_order.action))
        nothing, wins = self._test(order, foe_order)
        parts = [nothing * self._value(0, self._no_effect, *actions)] if nothing else []
        for who, chances, shakes in wins:
            key = who, orders[who].action, orders[who].towards, shakes, actions[1 - who]
            if (values := self._win_values.get(key)) is None:
                values = self._win_values[key] = [
                    fsum([self._value(who, effect, *actions) for effect in effects]) / len(effects)
                    for effects in self._effects(who, orders[who], shakes)
                ]
            parts += map(mul, chances, values)
        return round(DISCOUNT * fsum(parts), 9)

    def successors(self, order: Order, foe_order: Order) -> Iterator[tuple[float, Ground, LanePosition]]:
        """Where two orders may lead, and with what chance. One may be a Wait, or a March that the other pins."""
        orders, actions = (order, foe_order), (order.action, foe_order.action)
        nothing, wins = self._test(order, foe_order)
        for who, chances, shakes in wins:
            for chance, effects in zip(chances, self._effects(who, orders[who], shakes), strict=True):
                for effect in effects if chance else ():
                    yield chance / len(effects), effect.ground, self._after(who, effect, *actions)
        if nothing:
            yield nothing, self._no_effect.ground, self._after(0, self._no_effect, *actions)

    def _test(self, order: Order, foe_order: Order) -> tuple[float, list[tuple[int, tuple[float, ...], bool]]]:
        """The chance that nobody wins; and for each who aims, his chance of each level, and if he `fends_off`."""
        aim, foe_aim = order.action if order.aim else None, foe_order.action if foe_order.aim else None
        (man, foe), (own, foes), numbers = self._men, self._engagements, self._numbers
        lead = modifiers(own.footing, aim, foe_aim, man.edge, own.roll.gain == "opening")[0]
        lead -= modifiers(foes.footing, foe_aim, aim, foe.edge, foes.roll.gain == "opening")[0]
        chances, tie = level_chances(numbers, lead), numbers.most_levels
        nothing, wins = chances[tie], []
        if aim:
            wins.append((0, chances[tie + 1 :], fends_off(numbers, aim, own.roll.ready, foe_aim)))
        else:
            nothing += fsum(chances[tie + 1 :])
        if foe_aim:
            wins.append((1, chances[tie - 1 :: -1], fends_off(numbers, foe_aim, foes.roll.ready, aim)))
        else:
            nothing += fsum(chances[:tie])
        return nothing, wins

    def _effects(self, who: int, order: Order, shakes: bool) -> Effects:
        effects = effects_of(self._stands[who], order, self._rough)
        return tuple(tuple(each._replace(shaken=True) for each in lots) for lots in effects) if shakes else effects

    def _value(self, winner: int, effect: BoardEffect, action: Action, foe_action: Action) -> float:
        key = winner, effect, action, foe_action
        if (value := self._values.get(key)) is None:
            value = self._values[key] = self._valuation(effect.ground, self._after(*key))
        return value

    def _duel_value(self, ground: Ground, position: LanePosition) -> float:
        if ground not in self._duels:
            man, foe = self._men
            self._duels[ground] = solve(self._view.level.rules, man.kit, foe.kit, ground, self._rough)
        return self._duels[ground].value(position)

    def _after(self, winner: int, effect: BoardEffect, action: Action, foe_action: Action) -> LanePosition:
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
