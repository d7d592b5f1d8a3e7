"""The lane: an endless strip of one ground, and what the rules say of two fighters at each place on it."""

from itertools import product
from typing import NamedTuple

from game.odds.exchange_summary import summarise
from game.rules.arms import Arms, arms_of
from game.rules.footing import Footing, Gap, footings
from game.rules.ground import EXTENDED, Ground
from game.rules.kit import Kit, draw
from game.rules.legality import aim_refusal
from game.rules.opposed import modifiers
from game.rules.orders import AIMED, Action
from game.rules.ruleset import Ruleset
from game.rules.speed import roll_speed

Drawn = tuple[bool, bool]
APART = EXTENDED + 1
"""Stands for every distance beyond the longest range."""

_WINNING_DIE = 10**6  # wins any Speed roll


class LaneSpace(NamedTuple):
    """The lane as a `Space`. There is always room behind, and never a pit."""

    gap: Gap

    @property
    def pit_behind_foe(self) -> bool:
        return False

    def can_close(self) -> bool:
        return self.gap.distance > 1

    def can_withdraw(self) -> bool:
        return True

    def closer(self) -> "LaneSpace | None":
        return LaneSpace(Gap(self.gap.distance - 1, self.gap.ground)) if self.can_close() else None

    def further(self) -> "LaneSpace":
        return LaneSpace(Gap(self.gap.distance + 1, self.gap.ground))

    def shoved(self) -> "LaneSpace":
        return self


class Place(NamedTuple):
    """A position without its healths and edges."""

    drawn: Drawn
    distance: int
    inside: bool


class LaneEffect(NamedTuple):
    """The result of a won test, before any Draw takes effect."""

    distance: int
    inside: bool
    damage: int = 0
    shaken: bool = False


class Lane:
    """Fighter 0 against fighter 1. It holds every place at which a duel between them can stand."""

    def __init__(self, rules: Ruleset, kits: tuple[Kit, Kit], ground: Ground) -> None:
        self.rules, self.kits, self.ground = rules, kits, ground
        self._arms = [self._armed(kit) for kit in kits]
        self.armings: list[Drawn] = [
            (bool(first), bool(second)) for first, second in product(*(range(len(arms)) for arms in self._arms))
        ]
        self.pairs: dict[Place, tuple[Footing, Footing]] = {}
        self.effects: dict[tuple[Place, int, bool], dict[Action, list[LaneEffect]]] = {}
        """By place, fighter and whether he is ready: each legal order, and its effect for 1, 2, ... levels."""
        self.meetings: dict[Drawn, Place] = {}
        """Where they start, and meet again. It is missing if neither can ever attack."""
        for drawn, distance in product(self.armings, range(1, APART)):
            if self._visit(place := Place(drawn, distance, False)):
                self.meetings[drawn] = place
        self.places = sorted(self.pairs)
        legal = {action for orders in self.effects.values() for action in orders}
        self.actions = tuple(action for action in AIMED if action in legal)
        self._bonuses: dict[tuple[Place, int, int, bool], list[int]] = {}

    def after_draws(self, drawn: Drawn, draws: tuple[bool, bool]) -> Drawn:
        """Only a fighter with a natural weapon can Draw twice: it cannot be dropped, so he changes back to it."""
        first, second = (len(self._arms[who]) > 1 and drawn[who] != draws[who] for who in (0, 1))
        return first, second

    @property
    def draws_are_final(self) -> bool:
        return not any(drawn.kit.sidearm for arms in self._arms for drawn in arms[1:])

    def nearest(self, place: Place) -> Place | None:
        """That place, or the same with nobody inside if nobody can be; None if they are not engaged there."""
        return next((each for each in (place, place._replace(inside=False)) if each in self.pairs), None)

    def damages(self, who: int) -> set[int]:
        """The damages that he may do in one exchange."""
        orders = (self.effects[place, who, True] for place in self.places)
        return {effect.damage for each in orders for effects in each.values() for effect in effects} - {0}

    def bonuses(self, place: Place, who: int, edge: int, opening: bool) -> list[int]:
        """What he adds to his die, for each of `actions` against each of them in turn. 0 where one is never legal."""
        key = place, who, edge, opening
        if key not in self._bonuses:
            footing, own, foes = (
                self.pairs[place][who],
                self.effects[place, who, True],
                self.effects[place, 1 - who, True],
            )
            self._bonuses[key] = [
                modifiers(footing, action, reply, edge, opening)[0] if action in own and reply in foes else 0
                for action in self.actions
                for reply in self.actions
            ]
        return self._bonuses[key]

    def _armed(self, kit: Kit) -> list[Arms]:
        kits = [kit, draw(self.rules, kit, in_a_fight=True)[0]] if kit.sidearm else [kit]
        return [arms_of(self.rules, each) for each in kits]

    def _visit(self, place: Place) -> bool:
        """Add a place and all that follow from it. False if they are not engaged there."""
        if place in self.pairs:
            return True
        first, second = (arms[drawn] for arms, drawn in zip(self._arms, place.drawn, strict=True))
        pair = footings(first, second, Gap(place.distance, self.ground), place.inside)
        if pair is None:
            return False
        self.pairs[place] = pair
        for who, ready in product((0, 1), (False, True)):
            orders = self.effects[place, who, ready] = self._orders(pair[who], ready)
            for distance in {each.distance for effects in orders.values() for each in effects if each.inside}:
                self._visit(Place(place.drawn, distance, True))
        if any(roll_speed(pair, dice, (0, 0))[1] for dice in ((_WINNING_DIE, 0), (0, _WINNING_DIE))):
            self._visit(place._replace(inside=True))
        return True

    def _orders(self, footing: Footing, ready: bool) -> dict[Action, list[LaneEffect]]:
        space = LaneSpace(footing.gap)
        return {
            action: [_effect(action, levels + 1, ready, footing) for levels in range(self.rules.numbers.most_levels)]
            for action in AIMED
            if aim_refusal(action, footing, ready, space) is None
        }


def _effect(action: Action, levels: int, ready: bool, footing: Footing) -> LaneEffect:
    path, after, _hits, damage, shaken, _into_pit = summarise(action, levels, ready, footing, LaneSpace(footing.gap))
    return LaneEffect(min(path[-1].gap.distance, APART), after is not None and after.inside, damage, shaken)
