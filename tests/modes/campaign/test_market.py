"""Spending money."""

from dataclasses import replace

import pytest

from game.errors import AtBayError
from game.modes.campaign import market, training
from game.modes.campaign.definition import Stop
from tests.modes.campaign.small import INN, SMALL, WOOD, YARD, after, start

AT_THE_INN = after(start(), YARD, fell=("Ann",))


def test_a_stop_sells_its_stock_once_and_only_for_money():
    progress = market.buy(market.buy(AT_THE_INN, INN, "shield"), INN, "shield")
    assert (progress.purse, market.in_stock(progress, INN)) == (20, ["pike:10", "leather"])
    with pytest.raises(AtBayError, match="no shield for sale"):
        market.buy(progress, INN, "shield")
    with pytest.raises(AtBayError, match="costs 24, and the purse holds 20"):
        market.buy(progress, INN, "leather")
    assert after(progress, WOOD).bought == ()


def test_only_spare_items_are_sold_for_a_third():
    sold = market.sell(AT_THE_INN, "rapier")
    assert (sold.purse, sold.spare) == (42, ("short-sword",))
    with pytest.raises(AtBayError, match="no halberd to spare"):
        market.sell(sold, "halberd")


def test_a_surgeon_heals_an_injury():
    (injury,) = AT_THE_INN.member("Ann").injuries
    treated = market.treat(AT_THE_INN, INN, "Ann", injury)
    assert (treated.purse, treated.member("Ann").injuries) == (37, ())
    with pytest.raises(AtBayError, match="no surgeon"):
        market.treat(AT_THE_INN, Stop("A well"), "Ann", injury)


def test_a_hand_is_hired_once_and_the_dead_are_not_for_hire():
    (odo,) = market.for_hire(SMALL, AT_THE_INN, INN)
    hired = market.hire(AT_THE_INN, odo)
    assert (hired.purse, hired.band[-1].name, market.for_hire(SMALL, hired, INN)) == (10, "Odo", [])
    assert market.for_hire(SMALL, replace(AT_THE_INN, dead=(odo.member,)), INN) == []


def test_a_step_uses_the_bank_then_the_bands_practice_then_money():
    _, attack, _ = training.steps(AT_THE_INN.member("Cy"), "dagger")
    assert (attack.cost, AT_THE_INN.member("Cy").banked, AT_THE_INN.practice) == (4, {"dagger": 2}, 1)
    learnt = market.learn(AT_THE_INN, attack)
    assert (learnt.purse, learnt.practice, learnt.member("Cy").banked) == (37, 0, {})
    assert learnt.member("Cy").kit.skills[0].attack == 3
