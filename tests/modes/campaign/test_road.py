"""The road: forks, scouting, pay, and the ways back."""

from dataclasses import replace

import pytest

from game.errors import AtBayError
from game.files.progress import Victory
from game.modes.campaign import injuries, market, road
from tests.modes.campaign.small import FORD, INN, KEEP, SMALL, WOOD, YARD, after, start


def test_a_fork_offers_both_ways_until_one_is_won():
    fork = after(start(), YARD)
    assert (road.ways(SMALL, fork), road.stop_here(SMALL, fork)) == ([WOOD, FORD], INN)
    beaten = after(road.choose_way(fork, FORD), FORD, won=False)
    assert road.next_chapter(SMALL, beaten) is FORD
    assert road.next_chapter(SMALL, road.choose_way(beaten, WOOD)) is WOOD
    assert road.ways(SMALL, after(beaten, FORD)) == [KEEP]
    assert road.next_chapter(SMALL, after(after(beaten, FORD), KEEP)) is None


def test_two_battles_can_be_scouted_along_every_road():
    assert road.ahead(SMALL, start()) == [YARD, WOOD, FORD]
    assert road.ahead(SMALL, after(start(), YARD)) == [WOOD, FORD, KEEP]
    assert road.intended(SMALL, road.choose_way(after(start(), YARD), FORD)) == [FORD, KEEP]


def test_a_victory_that_the_campaign_no_longer_has_is_passed_over():
    assert road.ways(SMALL, replace(start(), victories=(Victory("yard", 3), Victory("gone", 3)))) == [WOOD, FORD]


@pytest.mark.parametrize(("difficulty", "pays"), [("hard", [20, 10, 10]), ("forgiving", [30, 30, 30])])
def test_each_defeat_takes_a_third_off_the_pay_down_to_a_third(difficulty, pays):
    progress = start(difficulty)
    for pay in pays:
        progress = after(progress, YARD, won=False)
        assert after(progress, YARD).purse == SMALL.purse + pay
    assert road.pay_for(after(progress, YARD), WOOD) == 30


def test_a_rest_cuts_the_pay_to_a_third():
    assert road.pay_for(injuries.rest_band(after(start(), YARD, fell=("Ann",))), WOOD) == 10


def test_a_band_with_no_money_can_always_be_made_whole():
    progress = replace(start(), purse=0)
    for _ in range(5):
        progress = after(progress, YARD, won=False, fell=("Ann", "Bob", "Cy"))
    whole = injuries.rest_band(injuries.rest_band(progress))
    assert [member.fighting_kit for member in whole.band] == [member.kit for member in SMALL.band]


def test_going_back_undoes_victories_and_spending_but_is_no_way_round_a_defeat():
    inn = after(start(), YARD, spoils=("spear",))
    beaten = after(market.buy(inn, INN, "leather"), WOOD, won=False, fell=("Ann",))
    assert [len(camp.victories) for camp in road.earlier_camps(beaten)] == [0]
    later = after(beaten, WOOD)
    assert road.go_back(later, road.earlier_camps(later)[1]) == replace(inn, attempt=later.attempt + 1)


def test_the_deadly_difficulty_has_no_way_back_but_an_easier_one():
    deadly = after(start("deadly"), YARD)
    with pytest.raises(AtBayError, match="cannot go back"):
        road.go_back(deadly, deadly.camps[0])
    hard = road.made_easier(deadly, "hard")
    assert road.go_back(hard, hard.camps[0]).difficulty == "hard"
    with pytest.raises(AtBayError, match="easier"):
        road.made_easier(hard, "deadly")
    assert not road.easier_difficulties(after(deadly, WOOD, won=False))
