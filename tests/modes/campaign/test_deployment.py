"""Who fights, and where he stands."""

from dataclasses import replace

import pytest

from game.battle import Battle
from game.errors import AtBayError
from game.files.progress import Victory
from game.modes.campaign import deployment
from game.rules.level import LevelEvent, Objective
from tests.modes.campaign.small import SMALL, YARD, start

FOUR = replace(start(), band=(*SMALL.band, SMALL.hands[0].member))


def fighting(progress, chapter=YARD):
    level = deployment.battle_level(progress, chapter)
    return {man.name: man.at for man in Battle(level).view.level.fighters if man.side == "red"}


def test_placing_keeps_to_the_zone_and_friends_change_places():
    was = fighting(start())
    assert deployment.placed(start(), YARD, "Cy", (5, 1)) == start()
    assert fighting(deployment.placed(start(), YARD, "Cy", was["Ann"])) == was | {"Cy": was["Ann"], "Ann": was["Cy"]}


def test_places_stored_for_a_map_that_has_changed_are_brought_into_the_zone():
    places = fighting(replace(start(), places={"Ann": (90, 90), "Bob": (90, 90), "Nobody": (1, 2)}))
    assert len(set(places.values()) & YARD.zone) == len(places) == 3


def test_a_hand_takes_the_place_of_one_who_is_hurt_or_sits_out():
    assert list(fighting(FOUR)) == ["Ann", "Bob", "Cy"]
    hurt = FOUR.with_member(replace(FOUR.member("Bob"), injuries=("cut-hand",)))
    assert fighting(hurt) == fighting(deployment.sit_out(FOUR, "Bob")) == {"Ann": (0, 0), "Cy": (0, 2), "Odo": (0, 1)}
    assert list(fighting(deployment.join_in(hurt, YARD, "Bob"))) == ["Ann", "Bob", "Cy"]


def test_a_hand_fights_beside_the_rest_where_there_is_room():
    assert len(set(fighting(FOUR, replace(YARD, room=4)).values())) == 4


def test_somebody_has_to_fight():
    with pytest.raises(AtBayError, match="somebody"):
        deployment.sit_out(deployment.sit_out(deployment.sit_out(start(), "Ann"), "Bob"), "Cy")


def test_traits_and_injuries_go_into_the_battle():
    ann = replace(start().member("Ann"), traits=("tough",), injuries=("cut-hand",))
    kit = deployment.battle_level(start().with_member(ann), YARD).fighters[0].kit
    assert (kit.health, kit.skills[0].attack) == (19, 1)


def test_a_level_still_works_without_those_whom_it_speaks_of():
    crow = replace(YARD.level.fighters[3], group="late")
    level = replace(
        YARD.level,
        fighters=(*YARD.places, crow, YARD.level.fighters[4]),
        events=(LevelEvent(round=2, message="He comes.", arrive="late"), LevelEvent(falls="Crow", message="Down.")),
    ).with_objectives(Objective("red", "escape", ((7, 2),), count=3))
    progress = replace(deployment.sit_out(start(), "Bob"), victories=(Victory("any", 1, slain=("Crow",)),))
    left = Battle(deployment.battle_level(progress, replace(YARD, level=level))).snapshot().level
    assert (left.events, left.objective.count) == ((), 2)
