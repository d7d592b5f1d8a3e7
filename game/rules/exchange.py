"""The exchange: what a won test does. The board, the forecasts and the solver's lane all go through `exchange`."""

from dataclasses import dataclass
from typing import Generic, Protocol, Self, TypeVar

from game.rules.arms import Arms
from game.rules.footing import Footing, Gap, best_range, footings, hindrance
from game.rules.orders import FOOTWORK, Action
from game.rules.reach import Reach, stays_inside


class Space(Protocol):
    """Where a fighter and his foe stand. Each step gives a new Space, or None if there is no such step."""

    @property
    def gap(self) -> Gap | None: ...

    @property
    def pit_behind_foe(self) -> bool: ...

    def closer(self) -> Self | None:
        """After his step along a shortest walk to the foe."""

    def further(self) -> Self | None:
        """After his step away from the foe."""

    def shoved(self) -> Self | None:
        """After he drives the foe one tile straight back, perhaps into a pit, and follows."""


S = TypeVar("S", bound=Space)


@dataclass(slots=True)
class Outcome(Generic[S]):
    """The effects of one won test, in the order in which they happen."""

    footing: Footing | None  # the winner's, at the end; None if the pair has parted
    wielding: Footing | None = None  # ... and at the start: its hand serves for the whole exchange, wherever he steps
    steps: tuple[S, ...] = ()  # the space after each of his steps
    shoved: bool = False  # his one step drove the foe before him
    into_pit: bool = False  # ... and the foe is out
    foiled: bool = False  # his first step was impossible, and its level is lost
    got_inside: bool = False
    shaken: bool = False  # the foe is tricked or rushed
    hits: int = 0

    @property
    def damage(self) -> int:
        """Of all the hits together."""
        return self.hits * self.wielding.damage if self.wielding else 0


def exchange(
    action: Action, levels: int, ready: bool, arms: Arms, foe_arms: Arms, inside: bool, space: S
) -> Outcome[S]:
    """Spend the winner's success levels, 1 or more, on his order. `inside` is the pair's, as it now stands."""

    def footing_in(where: S, is_inside: bool) -> Footing | None:
        pair = footings(arms, foe_arms, where.gap, is_inside)
        return pair[0] if pair else None

    start = footing_in(space, inside)
    outcome: Outcome[S] = Outcome(start, start)

    def take(step: S) -> None:
        before, gap = outcome.footing, step.gap
        still = (
            before is not None and gap is not None and stays_inside(before.inside, before.gap.distance, gap.distance)
        )
        outcome.footing = footing_in(step, still)
        outcome.wielding = outcome.wielding or outcome.footing
        outcome.steps += (step,)

    def can_hit() -> bool:
        now, wielding = outcome.footing, outcome.wielding
        if not (ready and now and wielding):
            return False
        return now.can_attack if now is wielding else not hindrance(arms.rules.options, wielding.hand.weapon, now.gap)

    if action in (Action.SET_UP, Action.DRAW):
        return outcome
    spare = levels if action in (Action.STRIKE, Action.FEND) else levels - 1
    toe_to_toe = outcome.footing is not None and outcome.footing.gap.distance == 1
    if action is Action.TRICK:
        outcome.shaken = True
    elif action is Action.RUSH and toe_to_toe:
        outcome.shaken = True
        if (ready or not space.pit_behind_foe) and (shove := space.shoved()):
            take(shove)
            outcome.shoved = True
            if space.pit_behind_foe:
                outcome.into_pit, outcome.footing = True, None
    elif action in FOOTWORK:
        if step := first_step(action, space):
            take(step)
            outcome.shaken = action is Action.RUSH
        else:
            outcome.foiled = not slips_inside(action, outcome.footing)
        while spare and action is not Action.RUSH and outcome.footing and outcome.wielding and not can_hit():
            step = first_step(action, outcome.steps[-1] if outcome.steps else space)
            if step is None or not _nears_best_range(outcome.wielding, outcome.footing.gap, step.gap):
                break
            take(step)
            spare -= 1
    if slips_inside(action, outcome.footing):
        outcome.got_inside = True
        outcome.footing = footing_in(outcome.steps[-1] if outcome.steps else space, True)
    outcome.hits = spare if can_hit() else 0
    return outcome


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


def _nears_best_range(wielding: Footing, before: Gap, after: Gap | None) -> bool:
    best = best_range(wielding.arms.rules.options, wielding.hand.weapon, before.ground)
    return after is not None and abs(after.distance - best) < abs(before.distance - best)
