"""The opponents by name, and a whole battle between two of them."""

from collections.abc import Iterator
from functools import partial
from typing import Literal, Protocol, assert_never, get_args

from game.ai.defaults import autopilot
from game.ai.hints import Hint
from game.ai.reader import reader
from game.ai.recruit import recruit
from game.ai.veteran.command import veteran
from game.battle import Battle, Round
from game.rules.arguments import BadArgument, as_seed
from game.rules.dice import Dice, SeededDice
from game.rules.level import SIDES, Side
from game.rules.orders import Order
from game.rules.view import View
from game.threads import ENGINE_LOCK

Opponent = Literal["recruit", "veteran", "master"]
OPPONENTS: tuple[Opponent, ...] = get_args(Opponent)
CommanderName = Literal[Opponent, "autopilot", "reader"]
COMMANDERS: tuple[CommanderName, ...] = get_args(CommanderName)
"""The opponents, and the lab's stand-ins for an idle and an attentive player, whom no menu offers as a foe."""


def uses_opening(who: str, foe: str) -> bool:
    """Whether `who` rehearses an opening against `foe`. Either may be a person, whom no rehearsal can foresee."""
    return who in ("veteran", "master") and foe in OPPONENTS


class Commander(Protocol):
    """Gives one side's orders: a pure function of the view and of its own dice, so a save needs nothing of it."""

    def __call__(self, view: View, side: Side, dice: Dice) -> dict[str, Order]: ...


def commander(who: CommanderName, rehearses: bool = True) -> Commander:
    if not isinstance(who, str) or who not in COMMANDERS:
        raise BadArgument.of(f"an opponent is one of {', '.join(COMMANDERS)}", who)
    match who:
        case "recruit":
            return recruit
        case "veteran":
            return partial(veteran, rehearses=rehearses)
        case "master":
            from game.ai.master.command import master  # late, to keep numpy out of start-up

            return partial(master, rehearses=rehearses)
        case "autopilot":
            return autopilot
        case "reader":
            return reader
        case _:
            assert_never(who)


def dice_for(seed: int, side: Side) -> Dice:
    """The dice that one side's opponent draws its orders with, independent of the battle's own."""
    return SeededDice(f"{seed} {side} commander")


def give_orders(who: CommanderName, view: View, side: Side, seed: int, rehearses: bool = True) -> dict[str, Order]:
    """What that opponent orders in the battle of that seed. It can be sent to a worker process as it is."""
    command = commander(who, rehearses)
    if not isinstance(view, View):
        raise BadArgument.of("orders are given from a battle's .view", view)
    if not isinstance(side, str) or side not in SIDES:
        raise BadArgument.of("a side is red or blue", side)
    side = SIDES[SIDES.index(side)]  # a member of a str enum is equal to it, but would be written otherwise in the dice
    dice = dice_for(as_seed(seed), side)
    with ENGINE_LOCK:
        return {} if view.state.result else command(view, side, dice)


def give_hints(view: View, side: Side, seed: int) -> dict[str, Hint]:
    """What the master would order with no rehearsal, and why. Its dice reveal nothing of the battle's or a foe's."""
    from game.ai.master.command import explained_orders  # late, to keep numpy out of start-up

    return explained_orders(view, side, SeededDice(f"{seed} {side} hint"))


def fight_out(battle: Battle, red: Commander, blue: Commander) -> Iterator[Round]:
    """Fight a battle to its end, a round at a time."""
    seed = battle.snapshot().seed
    red_dice, blue_dice = dice_for(seed, "red"), dice_for(seed, "blue")
    while battle.result is None:
        yield battle.fight(red(battle.view, "red", red_dice), blue(battle.view, "blue", blue_dice))
