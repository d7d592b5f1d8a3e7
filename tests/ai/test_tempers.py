"""Tempers skew the veteran's fighters, and nobody else's."""

from collections import Counter
from dataclasses import replace
from functools import cache

import pytest

from game.ai.commanders import commander, fight_out, give_orders
from game.ai.intents import intents_of
from game.battle import Battle
from game.errors import AtBayError
from game.files import levels
from game.rules.level import TEMPERS
from game.rules.orders import Action
from game.rules.ruleset import Ruleset
from game.rules.view import View
from tests.ai.scenarios import wounded
from tests.benchmarks.mirrored_battles import mirrored_levels
from tests.drawn import battle, drawn

SECOND = Ruleset().in_edition(2)


def tempered(view, temper):
    level = replace(view.level, fighters=tuple(replace(man, temper=temper) for man in view.level.fighters))
    return View(level, view.state)


@cache
def fights():
    veteran = commander("veteran")
    return [
        View(level, fought.before)
        for group in mirrored_levels("tuning", 2).values()
        for level in group
        for fought in fight_out(Battle(level, 1), veteran, veteran)
    ]


@cache
def aimed_intents(temper):
    views = (tempered(view, temper) for view in fights())
    return [(view.fighters[id_], each) for view in views for id_, each in intents_of("veteran", view, "red").items()
            if each.eyes]  # fmt: skip


def share(temper, *actions, hurt=None):
    intents = [each for man, each in aimed_intents(temper) if hurt in (None, 2 * man.health <= man.kit.health)]
    return sum(c for each in intents for order, c in each.chances.items() if order.action in actions) / len(intents)


@pytest.mark.parametrize(
    ("temper", "habit"),
    [
        ("bold", (Action.STRIKE, Action.CLOSE)),
        ("wary", (Action.SET_UP, Action.FEND)),
        ("sly", (Action.TRICK,)),
        ("feral", (Action.STRIKE, Action.CLOSE)),
    ],
)
def test_a_habit_is_strong_enough_to_be_learnt(temper, habit):
    assert share(temper, *habit, hurt=False) > share("none", *habit, hurt=False) + 0.15


def test_what_each_temper_never_does_and_does_when_hurt():
    assert share("bold", Action.WITHDRAW) == 0
    assert share("feral", Action.SET_UP, Action.TRICK) == 0
    assert share("wary", Action.WITHDRAW, hurt=True) > share("wary", Action.WITHDRAW, hurt=False) + 0.1


@pytest.mark.parametrize("temper", ["none", "bold", "wary", "sly"])
def test_most_rounds_leave_a_real_guess(temper):
    guesses = Counter(max(each.chances.values()) <= 0.8 for _, each in aimed_intents(temper))
    assert guesses[True] > guesses[False]


def test_the_second_edition_veteran_fends_and_withdraws():
    assert min(share("none", Action.FEND), share("none", Action.WITHDRAW)) > 0.04


def test_a_sly_fighter_goes_for_the_wounded():
    fight = battle("1a2", kits={"b1": "dagger", "b2": "dagger"}, speed={"r1": 12}, rules=SECOND)
    for hurt in ("b1", "b2"):
        assert intents_of("veteran", tempered(wounded(fight.view, **{hurt: 14}), "sly"), "red")["r1"].eyes == hurt


def test_a_beast_is_feral_unless_the_level_says_otherwise_or_is_of_the_first_edition():
    level = drawn("a.1", blue="teeth", rules=SECOND)
    assert [level.temper_of(id_) for id_ in level.roster] == ["none", "feral"]
    assert tempered(Battle(level).view, "none").level.temper_of("b1") == "none"
    assert replace(level, rules=SECOND.in_edition(1)).temper_of("b1") == "none"


@pytest.mark.parametrize("who", ["recruit", "master", "autopilot"])
def test_other_commanders_ignore_tempers(who):
    view = battle("....\n.a1.\n....", speed={"r1": 12}, rules=SECOND).view
    for seed in range(10):
        assert len({give_orders(who, tempered(view, temper), "red", seed)["r1"] for temper in TEMPERS}) == 1


def test_a_level_file_names_a_temper_and_a_wrong_one_is_a_fault_with_its_line(tmp_path):
    path, level = tmp_path / "level.toml", tempered(battle("a.1").view, "bold").level
    levels.save(path, level)
    assert levels.load(path) == level
    text = path.read_text(encoding="utf-8")
    path.write_text(text.replace('"bold"', '"bolt"', 1), encoding="utf-8")
    line = text.splitlines().index('temper = "bold"') + 1
    with pytest.raises(AtBayError, match=rf"{line}\b.*bolt.*bold"):
        levels.load(path)
