"""A lane's rounds laid out as arrays: where every pair of orders can lead, and with what chance."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from game.odds.chances import level_chances, roll_chances
from game.odds.lane import APART, Lane, LaneEffect, Place
from game.odds.matrix_game import Flags, Floats, Ints
from game.odds.position import Roll
from game.rules.exchange import fends_off
from game.rules.opposed import next_edge
from game.rules.orders import Action

Edges = tuple[int, int]
_BOTH = (False, True)


class Game(NamedTuple):
    """A round once Speed is rolled, healths aside."""

    place: Place
    edges: Edges
    ready: tuple[bool, bool]
    opening: tuple[bool, bool]


class Branches(NamedTuple):
    """Ways for rounds to go, in parallel arrays."""

    cell: Ints  # a flat index of [his order, the foe's, game]
    target: Ints  # a flat index of [wound, state]
    chance: Floats


class Games(NamedTuple):
    legal: Flags  # [fighter, order, game]
    harmless: Branches
    wounding: Branches


class Transitions:
    """The tables that the solver works on. States and wounds are numbered.

    A state is a place with edges: all of a position but the healths. One more state number, `stalemate`, stands for
    two fighters who can never meet again.
    """

    def __init__(self, lane: Lane) -> None:
        self.lane = lane
        states = product(lane.places, self._edges_left_by_a_round())
        self.states: dict[tuple[Place, Edges], int] = {state: number for number, state in enumerate(states)}
        self.stalemate = len(self.states)
        self.wounds: dict[tuple[int, int], int] = {(0, 0): 0}
        """By the health that each fighter loses."""
        self._places = {place: number for number, place in enumerate(lane.places)}
        self._tabulate_effects()
        self._tabulate_next_states()
        self._tabulate_rolls()

    def game(self, place: Place, edges: Edges, roll: Roll) -> Game:
        if roll.inside != place.inside:
            place = self.lane.nearest(place._replace(inside=roll.inside)) or place
        return Game(place, edges, roll.ready, roll.opening)

    def tabulate(self, games: Sequence[Game]) -> Games:
        """Every branch of these rounds: an order for each fighter, and a result of the test."""
        lane, size, count = self.lane, len(self.lane.actions), len(games)
        place = np.array([self._places[game.place] for game in games])
        ready = np.array([game.ready for game in games], dtype=np.intp).T
        legal = np.array([self._legal[place, who, ready[who]].T for who in (0, 1)])
        own, foes, game = np.nonzero(legal[0][:, None] & legal[1][None])
        chance = self._level_chances(games, own, foes, game)

        most = lane.rules.numbers.most_levels
        results = np.arange(-most, most + 1)[:, None]
        foe_won = (results < 0).astype(np.intp)
        action, reply = np.where(foe_won, foes, own), np.where(foe_won, own, foes)
        distance, inside, wound, shaken = self._effects[
            :, place[game], foe_won, ready[foe_won, game], action, abs(results)
        ]
        shaken = shaken | (self._fends_off[ready[foe_won, game], action, reply] & (results != 0))
        sets_up, draws = (np.array([each is a for each in lane.actions], np.intp) for a in (Action.SET_UP, Action.DRAW))
        own_edge, foe_edge = (
            self._next_edge[sets_up[order], (wound > 0) & lost, shaken & lost]
            for order, lost in ((own, foe_won), (foes, 1 - foe_won))
        )
        state = self._next_state[
            self._arming[place[game]], draws[own], draws[foes], distance, inside, own_edge, foe_edge
        ]

        targets = len(self.wounds) * (self.stalemate + 1)
        keys = ((own * size + foes) * count + game) * targets + wound * (self.stalemate + 1) + state
        merged, which = np.unique(keys.T[chance > 0], return_inverse=True)
        cell, target = np.divmod(merged, targets)
        total = np.bincount(which, chance[chance > 0]).astype(np.float64)
        kinds = target <= self.stalemate, target > self.stalemate
        return Games(legal, *(Branches(cell[kind], target[kind], total[kind]) for kind in kinds))

    def _level_chances(self, games: Sequence[Game], own: Ints, foes: Ints, game: Ints) -> Floats:
        lane, size, bonuses = self.lane, len(self.lane.actions), []
        for who, (action, reply) in enumerate(((own, foes), (foes, own))):
            kinds: dict[tuple[Place, int, int, bool], int] = {}
            kind = [
                kinds.setdefault((each.place, who, each.edges[who], each.opening[who]), len(kinds)) for each in games
            ]
            table = np.array([lane.bonuses(*key) for key in kinds])
            bonuses.append(table[np.array(kind)[game], action * size + reply])
        leads, which = np.unique(bonuses[0] - bonuses[1], return_inverse=True)
        return np.array([level_chances(lane.rules.numbers, lead) for lead in leads.tolist()])[which]

    def _edges_left_by_a_round(self) -> list[Edges]:
        numbers, found = self.lane.rules.numbers, {(0, 0)}
        wins = {
            (action is Action.SET_UP, effect.damage > 0, effect.shaken)
            for orders in self.lane.effects.values()
            for action, effects in orders.items()
            for effect in effects
        }
        # One who is fended off is left as one who is tricked, and whoever may Fend may Trick.
        for (set_up, wounded, shaken), loser_set_up in product(wins, _BOTH):
            edges = next_edge(numbers, set_up, False, False), next_edge(numbers, loser_set_up, wounded, shaken)
            found |= {edges, edges[::-1]}
        return sorted(found)

    def _tabulate_effects(self) -> None:
        lane, most = self.lane, self.lane.rules.numbers.most_levels
        legal: list[bool] = []
        effects: list[int] = []
        for place, who, ready in product(lane.places, (0, 1), _BOTH):
            orders, nothing = lane.effects[place, who, ready], [LaneEffect(place.distance, place.inside)]
            for action in lane.actions:
                legal.append(action in orders)
                for distance, inside, damage, shaken in nothing + orders.get(action, nothing * most):
                    wound = self.wounds.setdefault((damage, 0) if who else (0, damage), len(self.wounds))
                    effects += distance, inside, wound, shaken
        shape = len(lane.places), 2, 2, len(lane.actions)
        self._legal = np.array(legal, np.bool_).reshape(shape)
        self._effects = np.moveaxis(np.array(effects, np.intp).reshape(*shape, most + 1, 4), -1, 0)
        pairings = product(_BOTH, lane.actions, lane.actions)
        fends = [fends_off(lane.rules.numbers, action, ready, reply) for ready, action, reply in pairings]
        self._fends_off = np.array(fends, np.intp).reshape(2, len(lane.actions), len(lane.actions))
        self._arming = np.array([lane.armings.index(place.drawn) for place in lane.places], np.intp)

    def _tabulate_next_states(self) -> None:
        """A Draw frees the longer weapon. If the pair is then not engaged, they meet again with edges lapsed."""
        lane = self.lane
        edges = [next_edge(lane.rules.numbers, *causes) for causes in product(_BOTH, repeat=3)]
        known = sorted(set(edges))
        self._next_edge = np.array([known.index(edge) for edge in edges]).reshape(2, 2, 2)
        states = np.full((len(lane.armings), APART + 1, 2, len(known), len(known)), self.stalemate)
        for drawn, place in lane.meetings.items():
            states[lane.armings.index(drawn)] = self.states[place, (0, 0)]
        for (place, (first, second)), number in self.states.items():
            if first in known and second in known:
                at = lane.armings.index(place.drawn), place.distance, int(place.inside)
                states[(*at, known.index(first), known.index(second))] = number
        self._next_state = np.empty((len(lane.armings), 2, 2, *states.shape[1:]), np.intp)
        for (arming, drawn), first, second in product(enumerate(lane.armings), (0, 1), (0, 1)):
            after = states[lane.armings.index(lane.after_draws(drawn, (bool(first), bool(second))))]
            self._next_state[arming, first, second] = after[:, :1] if first or second else after

    def _tabulate_rolls(self) -> None:
        """`sources[n, game]` is a state whose Speed roll leads to that game, with chance `source_chances[n, game]`."""
        sources: dict[Game, list[tuple[int, float]]] = {}
        for (place, edges), number in self.states.items():
            for roll, chance in roll_chances(self.lane.pairs[place], edges).items():
                sources.setdefault(self.game(place, edges, roll), []).append((number, chance))
        self.games = {game: number for number, game in enumerate(sources)}
        most = max(map(len, sources.values()), default=1)
        padded = [each + [(each[0][0], 0.0)] * (most - len(each)) for each in sources.values()]
        columns = np.array(padded, np.float64).reshape(-1, most, 2).T
        self.sources: Ints = np.ascontiguousarray(columns[0], np.intp)
        self.source_chances: Floats = np.ascontiguousarray(columns[1])
