"""Arming and placing the band."""

from dataclasses import replace

import pytest

from game.modes.campaign import deployment, training
from game.modes.campaign.definition import load_campaign
from game.modes.campaign.run import new_progress
from game.modes.campaign.training import RULES
from game.rules.kit import kit_faults

FIRST = load_campaign().chapters[0]


@pytest.mark.parametrize("first", load_campaign().band, ids=lambda member: member.name)
def test_any_weapon_can_be_taken_up_and_no_skill_moves_with_it(first):
    member = deployment.with_second(first, "sidearm", "dagger")
    for weapon in training.CHOOSABLE_WEAPONS * 2:
        member = deployment.with_main(member, weapon)
        assert (member.kit.weapon, member.kit.skills) == (weapon, first.kit.skills)
        assert not list(kit_faults(RULES, member.kit))
        assert member.kit.shield == (first.owns_shield and RULES.by_id[weapon].hands == 1)


def test_placing_keeps_to_the_zone_and_friends_change_places():
    progress = new_progress()
    was = deployment.places(progress, FIRST)
    assert deployment.placed(progress, FIRST, "Wren", (12, 5)) == progress
    swapped = deployment.placed(progress, FIRST, "Wren", was["Noll"])
    assert deployment.places(swapped, FIRST) == was | {"Wren": was["Noll"], "Noll": was["Wren"]}


def test_places_stored_for_a_map_that_has_changed_are_brought_into_the_zone():
    places = deployment.places(
        replace(new_progress(), places={"Wren": (90, 90), "Noll": (90, 90), "Nobody": (1, 2)}), FIRST
    )
    assert len(set(places.values()) & FIRST.zone) == len(places) == 5
