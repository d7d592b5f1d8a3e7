"""The effects of a won test added up, for the forecasts, the solver and the AI."""

from dataclasses import replace
from typing import Generic, NamedTuple, assert_never

from game.rules.dice import LOTS
from game.rules.effects import GetInside, HitFoe, PushIntoPit, ShakeFoe, ShoveFoe, StepBlocked, TakeStep
from game.rules.exchange import S, exchange
from game.rules.footing import Footing
from game.rules.orders import FOOTWORK, Action
from game.rules.space import BoardSpace


class ExchangeSummary(NamedTuple, Generic[S]):
    """Always unpack this whole: a field added for a new effect is then a type error in every reader."""

    path: list[S]  # the space at the start, and after each step
    footing: Footing | None  # the winner's at the end; None if the pair has parted
    hits: int
    damage: int  # of all the hits together
    shaken: bool
    into_pit: bool


def summarise(
    action: Action, levels: int, ready: bool, footing: Footing, space: S, foe_action: Action | None = None
) -> ExchangeSummary[S]:
    """What an order does if it wins by `levels`. See `exchange` for `foe_action`."""
    arms, foe_arms = footing.arms, footing.foe_arms
    effects, footing_after = exchange(action, levels, ready, arms, foe_arms, footing.inside, space, foe_action)
    path, hits, damage, shaken, into_pit = [space], 0, 0, False, False
    for effect in effects:
        match effect:
            case HitFoe():
                hits, damage = hits + len(effect.damages), damage + sum(effect.damages)
            case TakeStep() | ShoveFoe():
                path.append(effect.after)
            case ShakeFoe():
                shaken = True
            case PushIntoPit():
                into_pit = True
            case StepBlocked() | GetInside():
                pass  # the final footing shows both
            case _:
                assert_never(effect)
    return ExchangeSummary(path, footing_after, hits, damage, shaken, into_pit)


def summarise_by_lot(
    action: Action, levels: int, ready: bool, footing: Footing, space: BoardSpace
) -> list[ExchangeSummary[BoardSpace]]:
    """One summary for each face of the die that breaks ties between steps, or only one if there is no tie."""

    def with_lot(lot: int) -> ExchangeSummary[BoardSpace]:
        return summarise(action, levels, ready, footing, replace(space, lot=lot))

    first = with_lot(1)
    if action not in FOOTWORK or [step.at for step in first.path] == [step.at for step in with_lot(2).path]:
        return [first]
    return [with_lot(lot) for lot in range(1, LOTS + 1)]
