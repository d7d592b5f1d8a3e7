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

ROUGH_LEAP = 0.03
"""A rough solve stops at a step this small. The next would be about its square."""

ROUGH_LAYERS = 15 * 15
"""A rough solve scales both healths down until the duel has no more pairs of them than this."""

MOST_GAMES = 1_000_000
MOST_REMEMBERED_BYTES = 64_000_000

_memo: OrderedDict[tuple[Ruleset, Kit, Kit, Ground, bool], tuple[Solution, int, int]] = OrderedDict()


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
    if key in _memo:
        _memo.move_to_end(key)
    else:
        solution, scale = _solve(Transitions(Lane(rules, kits, ground)), rough)
        _memo[key] = solution, scale, _bytes(solution)
        while len(_memo) > 1 and sum(size for *_, size in _memo.values()) > MOST_REMEMBERED_BYTES:
            _memo.popitem(last=False)
    return Duel(*_memo[key][:2], flip)


def forget() -> None:
    """Empty the memo. No answer changes."""
    _memo.clear()
    _play.cache_clear()


class Duel:
    """Get one from `solve`. A position's healths may be any up to the kits' own, and 0 or less for the fallen."""

    def __init__(self, solution: Solution, scale: int, flip: bool) -> None:
        self._solution, self._scale, self._flip = solution, scale, flip
        self._tables, self._lane = solution.tables, solution.tables.lane

    @property
    def start(self) -> LanePosition:
        """Its distance is None if neither can ever attack."""
        (first, second), place = self._lane.kits, self._lane.meetings.get((False, False))
        return self._turn(LanePosition((first.health, second.health), place.distance if place else None))

    def positions(self) -> Iterator[LanePosition]:
        """Every position that the duel can come to, with one health for all that the same hits would end."""
        healths = (
            [min(top * self._scale, kit.health) for top in grades.tops[1:]]
            for grades, kit in zip(self._solution.grades, self._lane.kits, strict=True)
        )
        for (own, foes), (place, edges) in product(product(*healths), self._tables.stances):
            yield self._turn(LanePosition((own, foes), place.distance, place.inside, edges, place.drawn))

    def rolls(self, position: LanePosition) -> dict[Roll, float]:
        """The chance of each way in which its Speed roll can fall."""
        place, edges = self._stance(self._turn(position))
        rolls = roll_chances(self._lane.pairs[place], edges) if place else {}
        return {roll.flipped() if self._flip else roll: chance for roll, chance in rolls.items()}

    def value(self, position: LanePosition) -> float:
        """From 1 for a win now to -1 for a loss now, discounted for each round to come."""
        if (at := self._index(position)) is None:
            return round(
                sum(chance * self.stage(position, roll).value for roll, chance in self.rolls(position).items()), 9
            )
        value = round(self._solution.values.item(at), 9)
        return -value if self._flip else value

    def odds(self, position: LanePosition | None = None) -> Odds:
        """From that position, or from the start."""
        position = position or self.start
        if (at := self._index(position)) is None:
            parts = [(chance, self.stage_odds(position, roll)) for roll, chance in self.rolls(position).items()]
            return _odds(*(sum(chance * odds[kind] for chance, odds in parts) for kind in range(3)))
        odds = _odds(*(table.item(at) for table in self._solution.outlook))
        return odds.flipped() if self._flip else odds

    def stage(self, position: LanePosition, roll: Roll) -> RoundGame:
        """The round that follows that roll. Both must be standing, and able to meet."""
        games, number, play = self._round(position, roll)
        own, foes = (np.flatnonzero(legal[:, number]) for legal in games.legal)
        stage = RoundGame(
            tuple(self._lane.actions[action] for action in own),
            tuple(self._lane.actions[action] for action in foes),
            tuple(map(tuple, play.payoffs[own[:, None], foes, 0, number].round(9).tolist())),
            shares(play.mix[own, 0, number]),
            shares(play.foe_mix[foes, 0, number]),
            round(play.values.item(0, number), 9),
        )
        return stage.flipped() if self._flip else stage

    def stage_odds(self, position: LanePosition, roll: Roll) -> Odds:
        """The odds once Speed has fallen so, this round included."""
        games, number, play = self._round(position, roll)
        own, foes = (np.array([grade]) for grade in self._grades(self._turn(position)))
        cells = np.outer(play.mix[:, 0, number], play.foe_mix[:, 0, number]).ravel()
        aheads = [self._solution.ahead(table, own, foes)[0] for table in self._solution.outlook]
        totals = [0.0, 0.0, 1.0]
        for branches in (games.bloodless, games.wounding):
            cell, game = np.divmod(branches.cell, games.legal.shape[2])
            here = game == number
            for kind, ahead in enumerate(aheads):
                totals[kind] += fsum(cells[cell[here]] * branches.chance[here] * ahead[branches.target[here]])
        odds = _odds(*totals)
        return odds.flipped() if self._flip else odds

    def _turn(self, position: LanePosition) -> LanePosition:
        """Between his view and the solution's."""
        return position.flipped() if self._flip else position

    def _grades(self, position: LanePosition) -> tuple[int, int]:
        (own, foes), (health, foe_health) = self._solution.grades, position.health
        return own.of(-(-health // self._scale)), foes.of(-(-foe_health // self._scale))

    def _stance(self, position: LanePosition) -> tuple[Place | None, tuple[int, int]]:
        if position.distance is not None:
            place = Place(position.drawn, position.distance, position.inside)
            if found := place if place in self._lane.pairs else self._lane.nearest(place):
                return found, position.edges
        return self._lane.meetings.get(position.drawn), (0, 0)

    def _index(self, position: LanePosition) -> tuple[int, int, int] | None:
        """None for edges that only a third fighter could have brought about: those take one more round to value."""
        position = self._turn(position)
        (own, foes), (place, edges) = self._grades(position), self._stance(position)
        stance = self._tables.stances.get((place, edges)) if place and own and foes else self._tables.limbo
        return None if stance is None else (own, foes, stance)

    def _round(self, position: LanePosition, roll: Roll) -> tuple[Games, int, Play]:
        position = self._turn(position)
        (own, foes), (place, edges) = self._grades(position), self._stance(position)
        if not (place and own and foes):
            raise ValueError(f"no round is fought at {position}")
        game = self._tables.game(place, edges, roll.flipped() if self._flip else roll)
        number = self._tables.games.get(game)
        games, play = _play(self._solution, own, foes, game if number is None else None)
        return games, number or 0, play


@lru_cache(maxsize=48)
def _play(solution: Solution, own: int, foes: int, stray: Game | None) -> tuple[Games, Play]:
    """Best play in all the games of a layer, or in one that the lane itself never comes to."""
    games = solution.tables.lay_out([stray]) if stray else solution.games
    return games, solution.play(games, np.array([own]), np.array([foes]))


def _odds(win: float, loss: float, rounds: float) -> Odds:
    ends = win + loss > 1 - 1e-5
    return Odds(
        round(min(max(win, 0.0), 1.0), 6), round(min(max(loss, 0.0), 1.0), 6), round(rounds, 4) if ends else inf
    )


def _solve(tables: Transitions, rough: bool) -> tuple[Solution, int]:
    lane, scale = tables.lane, 1
    while True:
        own, foes = (HealthBuckets(-(-lane.kits[who].health // scale), lane.damages(1 - who)) for who in (0, 1))
        layers = (len(own) - 1) * (len(foes) - 1)
        if not rough or layers <= ROUGH_LAYERS:
            break
        scale += 1
    if (games := layers * len(tables.games)) > MOST_GAMES:
        raise TooLong(
            f"this duel is too long to solve: with health {lane.kits[0].health} against {lane.kits[1].health} on "
            f"{lane.ground} ground it has {games:,} different rounds, and the limit is {MOST_GAMES:,}"
        )
    return Solution(tables, (own, foes), ROUGH_LEAP if rough else 0), scale


def _bytes(solution: Solution) -> int:
    """Roughly, with the outlook that may be added to it."""
    return 4 * solution.values.nbytes + 3_000 * len(solution.tables.games) + 10_000
