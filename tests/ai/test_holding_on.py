from dataclasses import replace

import pytest

from game.ai.commanders import COMMANDERS, commander, fight_out, give_hints
from game.battle import Battle
from game.rules.level import LevelEvent
from game.rules.orders import WAIT, Action
from tests.ai.scenarios import VETERAN_AND_MASTER, at_contact, orders
from tests.drawn import drawn

FIELD = """
    b.......................1
    ............a............
    c.......................2
"""
STANDING = {"b1": "hold", "b2": "hold"}


def with_help(round_, **level):
    events = (LevelEvent(round=round_, arrive="help"),)
    return drawn(FIELD, groups={"r2": "help", "r3": "help"}, events=events, **{"round_limit": 30} | level)


@VETERAN_AND_MASTER
def test_he_waits_for_help_and_then_attacks(who):
    level = with_help(4, stances=STANDING)
    assert orders(who, Battle(level).view)["r1"] == WAIT
    assert len(at_contact(who, level).band("red")) == 3


@VETERAN_AND_MASTER
def test_he_falls_back_on_the_help_if_the_foe_would_come_first(who):
    assert len(at_contact(who, with_help(4), "recruit").band("red")) == 3


@VETERAN_AND_MASTER
def test_he_does_not_wait_for_help_that_would_come_too_late(who):
    level = with_help(7, stances=STANDING, round_limit=9, defender="blue")
    assert len(at_contact(who, level).band("red")) == 1


@VETERAN_AND_MASTER
def test_he_attacks_before_the_foes_help_comes(who):
    events = (LevelEvent(round=6, arrive="help"),)
    level = drawn("a..........1.......2", red="pike", groups={"b2": "help"}, events=events)
    assert orders(who, Battle(level).view)["r1"].action is Action.MARCH


def test_the_hint_says_why_he_waits():
    assert "help that is due" in give_hints(Battle(with_help(4, stances=STANDING)).view, "red", 0)["r1"].why


@pytest.mark.parametrize("who", COMMANDERS)
@pytest.mark.parametrize("late", ["r1", "b1"])
def test_a_band_or_its_foes_may_all_be_yet_to_come(who, late):
    level = drawn("a.+...1", groups={late: "late"}, events=(LevelEvent(round=2, arrive="late"),))
    battle = Battle(replace(level, round_limit=12), 0)
    assert isinstance(give_hints(battle.view, "red", 0), dict)
    fought = [battle.view.state.engagements for _ in fight_out(battle, commander(who), commander("veteran"))]
    assert not any(fought[:2])
    assert any(fought)
