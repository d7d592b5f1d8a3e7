"""The single changes to a level, and which of them do away with the fight."""

from dataclasses import replace

import pytest

from game.design.warnings import design_warnings
from game.files import levels
from game.lab.batch import Batch
from game.lab.changes import KINDS, single_changes
from game.lab.race import Entrant, cost, varied
from game.lab.stats import Tally
from game.lab.triviality import Triviality
from game.rules.kit import Kit
from game.rules.level import SIDES, Fighter, Level, Objective

RED, BLUE = (
    Fighter("red", (4, 1), Kit("short-sword", shield=True), stance="hold"),
    Fighter("blue", (1, 1), Kit("dagger")),
)
TUNNEL = Level(("#" * 22, f"#{',' * 20}#", "#" * 22), (RED, BLUE), round_limit=12, defender="red")


@pytest.fixture(scope="module")
def tally():
    return Batch(TUNNEL).fight(range(1, 5))


def test_every_kind_is_offered_and_each_change_is_new_and_can_be_written(tally):
    changes = list(single_changes(TUNNEL, tally, KINDS, SIDES))
    assert {change.kind for change in changes} == set(KINDS)
    assert len({change.level for change in changes} - {TUNNEL}) == len(changes)
    triviality = Triviality(TUNNEL, tally)
    for change in {each.kind: each for each in changes if not triviality.on_paper(each.level)}.values():
        assert levels.parse(levels.text_of(change.level), "x").faultless() == change.level


def test_only_the_kinds_and_sides_allowed_change(tally):
    changes = list(single_changes(TUNNEL, tally, ["weapon"], ["red"]))
    assert changes and {(each.level.map, each.level.fighters[1]) for each in changes} == {(TUNNEL.map, BLUE)}


def test_sealing_a_side_off_is_trivial_and_a_door_is_not(tally):
    changes = {each.what: each.level for each in single_changes(TUNNEL, tally, KINDS, SIDES)}
    triviality = Triviality(TUNNEL, tally)
    assert triviality.on_paper(changes["Put a pillar at [3, 1], closing the gap"])
    assert triviality.on_paper(changes["Put a low barrier at [3, 1], closing the gap"])
    assert not triviality.on_paper(changes["Hang a door at [3, 1], barred by red"])


def test_hiding_a_defender_is_trivial(tally):
    short = replace(TUNNEL, round_limit=5)
    triviality = Triviality(short, tally)
    assert triviality.on_paper(replace(short, fighters=(replace(RED, at=(14, 1)), BLUE)))
    assert not triviality.on_paper(replace(short, fighters=(replace(RED, at=(6, 1)), BLUE)))


def test_a_level_on_which_the_fighting_stops_is_trivial(tally):
    idle = replace(TUNNEL, fighters=(RED, replace(BLUE, stance="hold")))
    triviality = Triviality(TUNNEL, tally)
    assert triviality.in_battle(Batch(idle).fight(range(1, 3)))
    assert not triviality.in_battle(tally) and not triviality.in_battle(Tally())


def test_check_warns_of_a_place_to_hide_unless_there_is_time_or_an_objective():
    def hides(level):
        return [each.tiles for each in design_warnings(level) if each.code == "win-by-hiding"]

    short = replace(TUNNEL, round_limit=5)
    assert hides(short) and not hides(TUNNEL)
    assert not hides(short.with_objectives(Objective("blue", "hold", ((5, 1),))))


def test_a_race_costs_under_a_fifth_of_fighting_every_change_to_the_end():
    assert 5 * cost(160, 200) < 160 * 200


def test_changes_along_one_passage_count_as_one_idea(tally):
    entrants = {each.what: Entrant(Batch(TUNNEL), change=each) for each in single_changes(TUNNEL, tally, KINDS, SIDES)}
    ranked = [entrants[f"Put a pillar at [{x}, 1], closing the gap"] for x in (2, 5)] + [
        entrants["Hang a door at [3, 1]"]
    ]
    assert varied(ranked, 1, 5) == [ranked[0], ranked[2]]
    assert varied(ranked, 2, 2) == ranked[:2]
