"""Skill points and traits."""

from dataclasses import replace

import pytest

from game.errors import AtBayError
from game.modes.campaign import training
from tests.modes.campaign.small import WOOD, YARD, after, start


def test_points_buy_a_step_only_with_their_own_weapon():
    progress = replace(after(start(), YARD), practice=0)
    speed, _, _ = training.steps(progress.member("Ann"), "halberd")
    ann = training.learn(progress, speed).member("Ann")
    assert (speed.cost, ann.banked, ann.kit.skills[0].speed) == (2, {}, 2)
    with pytest.raises(AtBayError, match="too few points"):
        training.learn(progress, training.steps(progress.member("Ann"), "spear")[0])


def test_a_trait_is_chosen_from_three_after_his_own_second_victory():
    once = after(start(), YARD, absent=("Cy",))
    assert training.traits_offered(once, once.member("Ann")) == []
    twice = after(once, WOOD)
    offered = training.traits_offered(twice, twice.member("Ann"))
    assert (len(set(offered)), training.traits_offered(twice, twice.member("Cy"))) == (3, [])
    grown = training.take_trait(twice, "Ann", offered[1])
    assert grown.member("Ann").traits == (offered[1],)
    with pytest.raises(AtBayError, match="cannot choose"):
        training.take_trait(grown, "Ann", offered[0])
