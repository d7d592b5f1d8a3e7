"""The exchange: what a won test does. The board, the forecasts and the solver's lane all go through `exchange`."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Generic, NamedTuple, Protocol, Self, TypeVar, assert_never

from game.rules.arms import Arms
from game.rules.effects import Effect, GetInside, HitFoe, PushIntoPit, ShakeFoe, ShoveFoe, StepBlocked, TakeStep
from game.rules.footing import Footing, Gap, best_range, footings, hindrance
from game.rules.orders import ADVANCES, Action
from game.rules.reach import Reach, stays_inside
from game.rules.ruleset import Numbers


class Space(Protocol):
    """Where a fighter and his foe stand. Each step gives a new Space, or None if there is no such step."""

    @property
    def gap(self) -> Gap | None: ...

    @property
    def pit_behind_foe(self) -> bool: ...

    def can_close(self) -> bool:
        """Whether `closer` would give a Space. Asking is cheaper than making it."""

    def can_withdraw(self) -> bool:
        """The same for `further`."""

    def closer(self) -> Self | None:
        """After his step along a shortest walk to the foe."""

    def further(self) -> Self | None:
        """After his step away from the foe."""

    def shoved(self) -> Self | None:
        """After he drives the foe one tile straight back, perhaps into a pit, and follows."""


S = TypeVar("S", bound=Space)


class Outcome(NamedTuple, Generic[S]):
    effects: list[Effect[S]]  # in the order in which they happen
    footing: Footing | None  # the winner's, at the end; None if the pair has parted


def exchange(
    action: Action,
    levels: int,
    ready: bool,
    arms: Arms,
    foe_arms: Arms,
    inside: bool,
    space: S,
    foe_action: Action | None = None,
) -> Outcome[S]:
    """Spend the winner's success levels, 1 or more, on his order.

    `inside` is whether the shorter weapon is inside. `foe_action`, the foe's order if it is aimed at him, matters only
    to `fends_off`: a caller that tabulates the effects once for all replies leaves it out, and asks that itself.
    """
    numbers = arms.rules.numbers

    def footing_at(gap: "Gap | None", is_inside: bool) -> "Footing | None":
        pair = footings(arms, foe_arms, gap, is_inside)
        return pair[0] if pair else None

    effects: list[Effect[S]] = []
    # The hand that he starts with serves for the whole exchange, wherever he steps.
    footing = start = footing_at(space.gap, inside)

    def move(step: "TakeStep[S] | ShoveFoe[S]") -> None:  # quoted, or each exchange would build the type
        nonlocal space, footing, start
        effects.append(step)
        space, gap = step.after, step.after.gap
        stays = bool(footing and gap and stays_inside(footing.inside, footing.gap.distance, gap.distance))
        footing = footing_at(gap, stays)
        start = start or footing

    def can_hit() -> bool:
        if not (ready and footing and start):
            return False
        if footing is start:
            return footing.can_attack
        return not hindrance(arms.rules.options, start.hand.weapon, footing.gap)

    spare, shakes = levels - 1, False
    match action:
        case Action.STRIKE | Action.FEND:
            spare, shakes = levels, fends_off(numbers, action, ready, foe_action)
        case Action.SET_UP:
            spare = spare if numbers.ripostes else 0
        case Action.TRICK:
            shakes = True
        case Action.RUSH if footing and footing.gap.distance == 1:
            shakes, pit = True, space.pit_behind_foe
            if (ready or not pit) and (shove := space.shoved()):
                move(ShoveFoe(shove))
                if pit:
                    return Outcome([*effects, PushIntoPit()], None)
        case Action.CLOSE | Action.WITHDRAW | Action.RUSH:
            if step := first_step(action, space):
                move(TakeStep(step))
                shakes = action is Action.RUSH
            elif not slips_inside(action, footing):
                effects.append(StepBlocked())
            while spare and action is not Action.RUSH and footing and start and not can_hit():
                step = first_step(action, space)
                if step is None or not _nears_best_range(start, footing.gap, step.gap):
                    break
                move(TakeStep(step))
                spare -= 1
        case Action.DRAW | Action.WAIT | Action.MARCH | Action.PICK_UP | Action.DOOR:
            return Outcome(effects, footing)
        case _:
            assert_never(action)
    if slips_inside(action, footing):
        effects.append(GetInside())
        footing = footing_at(space.gap, True)
    if shakes:
        effects.append(ShakeFoe())
    if spare and footing and start and can_hit():
        effects.append(HitFoe(hit_damages(numbers, start.damage, spare), start.hand.weapon.id, footing.gap.distance))
    return Outcome(effects, footing)


@dataclass(slots=True)
class _Standing:
    """The `Space` of a pair who take no step."""

    gap: Gap
    pit_behind_foe: bool = False

    def can_close(self) -> bool:
        return False

    def closer(self) -> Self | None:
        return None

    can_withdraw = can_close
    further = shoved = closer


@lru_cache(maxsize=8192)
def blow(
    action: Action, levels: int, ready: bool, footing: Footing, foe_action: Action | None
) -> Sequence[Effect[Any]]:
    """The effects of an `exchange` for one of the `BLOWS`. They move nobody, so the board is not asked."""
    space = _Standing(footing.gap)
    return exchange(action, levels, ready, footing.arms, footing.foe_arms, footing.inside, space, foe_action).effects


def fends_off(numbers: Numbers, action: Action, ready: bool, foe_action: Action | None) -> bool:
    """Whether the winner's order is a Fend that cannot hit, and shakes the advancing foe instead."""
    return numbers.fend_shakes and action is Action.FEND and not ready and foe_action in ADVANCES


def hit_damages(numbers: Numbers, damage: int, hits: int) -> tuple[int, ...]:
    """The damage of each of an exchange's hits, 1 or more, when the first does `damage`."""
    further = -(-damage // numbers.further_hit_divisor)
    return (damage,) + (further,) * (hits - 1)


def first_step(action: Action, space: S) -> S | None:
    """Where a Close, a Withdrawal or a Rush from a distance would first take him."""
    if action is Action.WITHDRAW:
        return space.further()
    step = space.closer()
    if action is Action.RUSH and step and not (step.gap and step.gap.distance == 1):
        return None
    return step


def slips_inside(action: Action, footing: Footing | None) -> bool:
    """Whether that order, ending on that footing, gets him inside."""
    return (
        footing is not None
        and footing.gap.distance == 1
        and footing.reach is Reach.AT_BAY
        and action in (Action.CLOSE, Action.RUSH)
    )


def _nears_best_range(footing: Footing, before: Gap, after: Gap | None) -> bool:
    best = best_range(footing.arms.rules.options, footing.hand.weapon, before.ground)
    return after is not None and abs(after.distance - best) < abs(before.distance - best)
