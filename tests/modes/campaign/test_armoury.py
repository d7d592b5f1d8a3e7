"""Owning, carrying and advising arms."""

from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from game.errors import AtBayError
from game.modes.campaign import advice, armoury, deployment
from game.rules.items import items_of
from tests.modes.campaign.small import FORD, KEEP, SMALL, WOOD, YARD, after, start


def carried(progress):
    return [items_of(member.kit) for member in progress.band]


def test_only_what_the_band_owns_can_be_taken_up():
    with pytest.raises(AtBayError, match="no pike to spare"):
        armoury.with_main(start(), "Ann", "pike")
    armed = armoury.with_main(start(), "Ann", "short-sword")
    assert (carried(armed)[0], armed.spare) == (["short-sword"], ("halberd",))


def test_taking_a_friends_weapon_gives_him_yours():
    swapped = armoury.with_main(start(), "Ann", "mace")
    assert (carried(swapped), swapped.spare) == ([["mace"], ["halberd"], ["dagger"]], ("shield", "short-sword"))


def test_nobody_is_left_unarmed():
    with pytest.raises(AtBayError, match="Cy would be left with no weapon"):
        armoury.with_second(replace(start(), spare=()), "Ann", "sidearm", "dagger")


def test_no_rearming_makes_an_item_loses_one_or_moves_a_skill():
    dice, first = Random(1), replace(start(), spare=("short-sword", "leather", "mail", "spear", "dagger"))
    progress, changes = first, 0
    for _ in range(600):
        name, weapon = dice.choice(progress.band).name, dice.choice(["halberd", "mace", "dagger", "spear", "pike"])
        change, *arguments = dice.choice(
            [
                (armoury.with_main, name, weapon),
                (armoury.with_second, name, dice.choice(["sidearm", "off_hand"]), dice.choice([weapon, None])),
                (armoury.with_shield, name, dice.random() < 0.5),
                (armoury.with_armour, name, dice.randrange(4)),
                (advice.as_advised, dice.choice(SMALL.chapters)),
            ]
        )
        with suppress(AtBayError):
            progress, changes = change(progress, *arguments), changes + 1
        assert armoury.owned(progress) == armoury.owned(first)
    assert changes > 300
    assert [member.kit.skills for member in progress.band] == [member.kit.skills for member in first.band]


def test_two_of_the_spoils_can_be_carried_off():
    field = after(start(), YARD, spoils=("mace", "shield", "spear"))
    for wrong in (["mace", "shield", "spear"], ["spear", "spear"], ["pike"]):
        with pytest.raises(AtBayError, match="carry off 2"):
            armoury.take_spoils(field, wrong)
    taken = armoury.take_spoils(field, ["shield", "spear"])
    assert (taken.spare, taken.spoils) == (("rapier", "shield", "short-sword", "spear"), ())


def test_the_sergeant_wants_what_the_scouted_battles_need():
    field = after(start(), YARD, spoils=("greatsword", "mace", "spear", "war-hammer"))
    assert advice.lacking(field, FORD) == ["pike:10", "spear"]
    assert advice.wanted_for(SMALL, field, "war-hammer") == [KEEP]
    assert advice.best_spoils(SMALL, field) == ["spear", "war-hammer"]


def test_advice_gives_the_advised_arms_or_the_nearest_that_the_band_has():
    rich = replace(start(), spare=("pike:10", "spear"))
    assert carried(advice.as_advised(rich, FORD)) == [["pike:10"], ["halberd"], ["spear"]]
    poor = replace(start(), spare=("scimitar", "pike"))
    assert carried(advice.as_advised(poor, WOOD)) == [["scimitar"], ["mace", "shield"], ["dagger"]]


def test_advice_takes_armour_off_one_who_sits_out():
    progress = armoury.with_armour(replace(start(), spare=("mail",)), "Cy", 2)
    assert [member.kit.armour for member in advice.as_advised(progress, YARD).band] == [0, 0, 2]
    assert [member.kit.armour for member in advice.as_advised(deployment.sit_out(progress, "Cy"), YARD).band] == [
        2,
        0,
        0,
    ]
