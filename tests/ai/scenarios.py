"""Helpers for drawn scenarios of the opponents."""

from dataclasses import replace

import pytest

from game.ai.commanders import commander, dice_for, fight_out
from game.battle import Battle
from game.rules.view import View

VETERAN_AND_MASTER = pytest.mark.parametrize("who", ["veteran", "master"])


def orders(who, view, seed=0):
    return commander(who)(view, "red", dice_for(seed, "red"))


def wounded(view, **healths):
    men = tuple(replace(man, health=healths.get(man.id, man.health)) for man in view.state.fighters)
    return View(view.level, replace(view.state, fighters=men))


def idle(view, side, dice):
    return {}


def rounds(who, level, foe=idle, seed=0, rehearses=True):
    """Red's battle, as the view after each round."""
    battle = Battle(level, seed)
    for _ in fight_out(battle, commander(who, rehearses), commander(foe, rehearses) if isinstance(foe, str) else foe):
        yield battle.view


def last_view(who, level):
    *_, view = rounds(who, level)
    return view


def at_contact(who, level, foe=idle):
    return next(view for view in rounds(who, level, foe) if view.state.engagements)


def wins(who, level, foe, battles):
    return sum(list(rounds(who, level, foe, seed))[-1].state.result.winner == "red" for seed in range(battles))
