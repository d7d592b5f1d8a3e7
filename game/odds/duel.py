"""The solved lane duel of two kits: values, odds and the best mix of orders in every position."""

from collections import OrderedDict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from math import fsum, inf

import numpy as np

from game.odds.chances import roll_chances
from game.odds.health import HealthBuckets
from game.odds.lane import Lane, Place
from game.odds.matrix_game import shares
from game.odds.position import LanePosition, Odds, Roll, TooLong
from game.odds.solver import Play, Solution
from game.odds.transitions import Game, Games, Transitions
from game.rules.ground import Ground
from game.rules.kit import Kit
from game.rules.orders import Action
from game.rules.ruleset import Ruleset

ROUGH_TOLERANCE = 0.03
"""A rough solve stops at a Newton step this small. The next would be about its square."""

ROUGH_LAYERS = 15 * 15
"""A rough solve scales both healths down until the duel has no more pairs of them than this."""

MOST_GAMES = 1_000_000
MOST_CACHED_BYTES = 64_000_000

_cache: OrderedDict[tuple[Ruleset, Kit, Kit, Ground, bool], tuple[Solution, int, int]] = OrderedDict()


@dataclass(frozen=True, slots=True)
class RoundGame:
    """One round once Speed is rolled, as a game between the legal orders."""

    actions: tuple[Action, ...]
    foe_actions: tuple[Action, ...]
    payoffs: tuple[tuple[float, ...], ...]  # his value for each of his orders against each of the foe's
    mix: tuple[float, ...]
    foe_mix: tuple[float, ...]
    value: float

    def flipped(self) -> "RoundGame":
        payoffs = tuple(tuple(-payoff for payoff in column) for column in zip(*self.payoffs, strict=True))
        return RoundGame(self.foe_actions, self.actions, payoffs, self.foe_mix, self.mix, -self.value)


def solve(rules: Ruleset, kit: Kit, foe_kit: Kit, ground: Ground, rough: bool = False) -> "Duel":
    """The duel as the first fighter sees it. Raises TooLong if it is too large, unless it may be `rough`."""
    flip = kit != foe_kit and repr(foe_kit) < repr(kit)
    kits = (foe_kit, kit) if flip else (kit, foe_kit)
    key = rules, *kits, ground, rough
    if key in _cache:
        _cache.move_to_end(key)
    else:
        solution, scale = _solve(Transitions(Lane(rules, kits, ground)), rough)
        _cache[key] = solution, scale, _bytes(solution)
        while len(_cache) > 1 and sum(size for *_, size in _cache.values()) > MOST_CACHED_BYTES:
            _cache.popitem(last=False)
    return Duel(*_cache[key][:2], flip)


def clear_cache() -> None:
    """Drop the solved duels. No answer changes."""
    _cache.clear()
    _play.cache_clear()


class Duel:
    """Get one from `solve`. A position's healths may be any up to the kits' own, and 0 or less for the fallen."""

    def __init__(self, solution: Solution, scale: int, flip: bool) -> None:
        self._solution, self._scale, self._flip = solution, scale, flip
        self._transitions, self._lane = solution.transitions, solution.transitions.lane

    @property
    def start(self) -> LanePosition:
        """Its distance is None if neither can ever attack."""
        (first, second), place = self._lane.kits, self._lane.meetings.get((False, False))
        return self._oriented(LanePosition((first.health, second.health), place.distance if place else None))

    def positions(self) -> Iterator[LanePosition]:
        """Every position that the duel can come to, with one health for all that the same hits would end."""
        healths = (
            [min(top * self._scale, kit.health) for top in buckets.ceilings[1:]]
            for buckets, kit in zip(self._solution.buckets, self._lane.kits, strict=True)
        )
        for (own, foes), (place, edges) in product(product(*healths), self._transitions.states):
            yield self._oriented(LanePosition((own, foes), place.distance, place.inside, edges, place.drawn))

    def rolls(self, position: LanePosition) -> dict[Roll, float]:
        """The chance of each result of its Speed roll."""
        place, edges = self._state(self._oriented(position))
        rolls = roll_chances(self._lane.pairs[place], edges) if place else {}
        return {roll.flipped() if self._flip else roll: chance for roll, chance in rolls.items()}

    def value(self, position: LanePosition) -> float:
        """From 1 for a win now to -1 for a loss now, discounted for each round to come."""
        if (at := self._index(position)) is None:
            return round(
                sum(chance * self.round_game(position, roll).value for roll, chance in self.rolls(position).items()), 9
            )
        value = round(self._solution.values.item(at), 9)
        return -value if self._flip else value

    def odds(self, position: LanePosition | None = None) -> Odds:
        """From that position, or from the start."""
        position = position or self.start
        if (at := self._index(position)) is None:
            parts = [(chance, self.odds_after_roll(position, roll)) for roll, chance in self.rolls(position).items()]
            return _odds(*(sum(chance * odds[kind] for chance, odds in parts) for kind in range(3)))
        odds = _odds(*(table.item(at) for table in self._solution.statistics))
        return odds.flipped() if self._flip else odds

    def round_game(self, position: LanePosition, roll: Roll) -> RoundGame:
        """The round that follows that roll. Both must be standing, and able to meet."""
        games, number, play = self._round(position, roll)
        own, foes = (np.flatnonzero(legal[:, number]) for legal in games.legal)
        game = RoundGame(
            tuple(self._lane.actions[action] for action in own),
            tuple(self._lane.actions[action] for action in foes),
            tuple(map(tuple, play.payoffs[own[:, None], foes, 0, number].round(9).tolist())),
            shares(play.mix[own, 0, number]),
            shares(play.foe_mix[foes, 0, number]),
            round(play.values.item(0, number), 9),
        )
        return game.flipped() if self._flip else game

    def odds_after_roll(self, position: LanePosition, roll: Roll) -> Odds:
        """The odds after that Speed roll, this round included."""
        games, number, play = self._round(position, roll)
        own, foes = (np.array([bucket]) for bucket in self._buckets(self._oriented(position)))
        cells = np.outer(play.mix[:, 0, number], play.foe_mix[:, 0, number]).ravel()
        targets = [self._solution.at_targets(table, own, foes)[0] for table in self._solution.statistics]
        totals = [0.0, 0.0, 1.0]
        for branches in (games.harmless, games.wounding):
            cell, game = np.divmod(branches.cell, games.legal.shape[2])
            here = game == number
            for kind, at_targets in enumerate(targets):
                totals[kind] += fsum(cells[cell[here]] * branches.chance[here] * at_targets[branches.target[here]])
        odds = _odds(*totals)
        return odds.flipped() if self._flip else odds

    def _oriented(self, position: LanePosition) -> LanePosition:
        """Converts between the caller's order of the two fighters and the solution's, either way."""
        return position.flipped() if self._flip else position

    def _buckets(self, position: LanePosition) -> tuple[int, int]:
        (own, foes), (health, foe_health) = self._solution.buckets, position.health
        return own.of(-(-health // self._scale)), foes.of(-(-foe_health // self._scale))

    def _state(self, position: LanePosition) -> tuple[Place | None, tuple[int, int]]:
        if position.distance is not None:
            place = Place(position.drawn, position.distance, position.inside)
            if found := place if place in self._lane.pairs else self._lane.nearest(place):
                return found, position.edges
        return self._lane.meetings.get(position.drawn), (0, 0)

    def _index(self, position: LanePosition) -> tuple[int, int, int] | None:
        """The index into the solution, or None for edges that only a third fighter could have caused."""
        position = self._oriented(position)
        (own, foes), (place, edges) = self._buckets(position), self._state(position)
        state = self._transitions.states.get((place, edges)) if place and own and foes else self._transitions.stalemate
        return None if state is None else (own, foes, state)

    def _round(self, position: LanePosition, roll: Roll) -> tuple[Games, int, Play]:
        position = self._oriented(position)
        (own, foes), (place, edges) = self._buckets(position), self._state(position)
        if not (place and own and foes):
            raise ValueError(f"no round is fought at {position}")
        game = self._transitions.game(place, edges, roll.flipped() if self._flip else roll)
        number = self._transitions.games.get(game)
        games, play = _play(self._solution, own, foes, game if number is None else None)
        return games, number or 0, play


@lru_cache(maxsize=48)
def _play(solution: Solution, own: int, foes: int, extra_game: Game | None) -> tuple[Games, Play]:
    """Best play in all the games of a layer, or in one extra game that the lane duel itself never reaches."""
    games = solution.transitions.tabulate([extra_game]) if extra_game else solution.games
    return games, solution.play(games, np.array([own]), np.array([foes]))


def _odds(win: float, loss: float, rounds: float) -> Odds:
    ends = win + loss > 1 - 1e-5
    return Odds(
        round(min(max(win, 0.0), 1.0), 6), round(min(max(loss, 0.0), 1.0), 6), round(rounds, 4) if ends else inf
    )


def _solve(transitions: Transitions, rough: bool) -> tuple[Solution, int]:
    lane, scale = transitions.lane, 1
    while True:
        own, foes = (HealthBuckets(-(-lane.kits[who].health // scale), lane.damages(1 - who)) for who in (0, 1))
        layers = (len(own) - 1) * (len(foes) - 1)
        if not rough or layers <= ROUGH_LAYERS:
            break
        scale += 1
    if (games := layers * len(transitions.games)) > MOST_GAMES:
        raise TooLong(
            f"this duel is too long to solve: with health {lane.kits[0].health} against {lane.kits[1].health} on "
            f"{lane.ground} ground it has {games:,} different rounds, and the limit is {MOST_GAMES:,}"
        )
    return Solution(transitions, (own, foes), ROUGH_TOLERANCE if rough else 0), scale


def _bytes(solution: Solution) -> int:
    """A rough size, including the statistics that may be computed later."""
    return 4 * solution.values.nbytes + 3_000 * len(solution.transitions.games) + 10_000
