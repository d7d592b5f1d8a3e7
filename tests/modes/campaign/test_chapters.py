"""The shipped battles."""

import pytest

from game.design.warnings import design_warnings
from game.files import levels
from game.lab.batch import Batch
from game.modes import builder
from game.modes.campaign import deployment, training
from game.modes.campaign.definition import load_campaign
from game.modes.campaign.run import new_progress
from game.rules.faults import level_faults
from tests.modes.campaign.autoplay import all_armed

CHAPTERS = load_campaign().chapters


def test_every_file_is_a_chapter_and_every_objective_is_used():
    assert [path.stem for path in levels.shipped("campaign")] == [chapter.file for chapter in CHAPTERS]
    assert len({chapter.id for chapter in CHAPTERS}) == len(CHAPTERS) >= 10
    goals = {(goal.side, goal.kind) for chapter in CHAPTERS if (goal := chapter.level.objective)}
    assert goals == {(side, kind) for side in ("red", "blue") for kind in ("hold", "escape", "slay")}


@pytest.mark.parametrize("chapter", CHAPTERS, ids=lambda chapter: chapter.id)
def test_a_battle_is_sound_and_has_the_whole_band_in_its_zone_with_weapons_that_it_knows(chapter):
    level, progress = chapter.level, new_progress()
    assert (design_warnings(level), bool(level.defender), bool(level.briefing)) == ([], True, True)
    fighters = deployment.level_fighters(progress, chapter)
    assert list(fighters) == [member.name for member in load_campaign().band]
    for name, man in fighters.items():
        member = progress.member(name)
        assert man.at in chapter.zone
        assert set(builder.carried(man.kit)) <= set(training.known_weapons(member))
        assert member.owns_shield or not man.kit.shield
    assert level_faults(deployment.battle_level(progress, chapter)) == []


@pytest.mark.parametrize("chapter", CHAPTERS, ids=lambda chapter: chapter.id)
def test_the_arrow_keys_reach_every_free_tile_of_the_zone(chapter):
    progress = new_progress()
    places = deployment.places(progress, chapter)
    reached = [places.pop("Hesper")]
    for tile in reached:
        there = deployment.placed(progress, chapter, "Hesper", tile)
        steps = {deployment.step_from(there, chapter, "Hesper", way) for way in ((1, 0), (-1, 0), (0, 1), (0, -1))}
        reached += steps - set(reached)
    assert set(reached) == chapter.zone - set(places.values())


@pytest.mark.parametrize(("battle", "right", "wrong"), [("snail", 0, 2), ("gorge", 2, 0)])
def test_the_right_length_of_weapon_matters(battle, right, wrong):
    chapter = load_campaign().chapter(battle)
    armed = (deployment.battle_level(all_armed(new_progress(), length), chapter) for length in (right, wrong))
    with_right, with_wrong = (Batch(level).fight(range(1, 11)).wins("red") for level in armed)
    assert with_right >= with_wrong + 3
