"""The shipped campaign's battles, people and purse."""

from collections import Counter

import pytest

from game.design.warnings import design_warnings
from game.files import levels
from game.modes.campaign import advice, armoury, deployment, training
from game.modes.campaign.definition import BAND, FOE
from game.modes.campaign.outfit import new_progress
from game.modes.campaign.reading import shipped_campaign
from game.rules.faults import level_faults
from game.rules.items import ARMOURS, RULES, items_of, price_of
from game.rules.weapons import family
from tests.modes.campaign.autoplay import typical_camps

CAMPAIGN = shipped_campaign()
FIRST_ROAD = [
    "empty-camp", "cellar", "harrow-wood", "pike-wall", "toll-house", "snail",
    "old-mother", "gorge", "counting-house", "drain", "breach", "quay",
]  # fmt: skip
each_battle = pytest.mark.parametrize("chapter", CAMPAIGN.chapters, ids=lambda chapter: chapter.id)


def roads_from(chapter):
    onward = [road for id_ in chapter.next for road in roads_from(CAMPAIGN.by_id[id_])]
    return [[chapter, *road] for road in onward or [[]]]


ROADS = roads_from(CAMPAIGN.chapters[0])


@pytest.fixture(scope="module")
def camps():
    return typical_camps(CAMPAIGN)


def foes(chapter):
    return [man for man in chapter.level.fighters if man.side == FOE]


def test_every_file_is_a_battle_and_stored_progress_still_has_its_road():
    assert sorted(path.stem[3:] for path in levels.shipped("campaign")) == sorted(CAMPAIGN.by_id)
    assert (len(CAMPAIGN.chapters), len(ROADS), {len(road) for road in ROADS}) == (16, 16, {12})
    assert [chapter.id for chapter in ROADS[0]] == FIRST_ROAD


def test_the_two_ways_at_a_fork_differ_in_arms_and_pay_and_tell_their_risks():
    forks = [[CAMPAIGN.by_id[id_] for id_ in chapter.next] for chapter in CAMPAIGN.chapters if len(chapter.next) > 1]
    assert len(forks) == 4
    for one, other in forks:
        assert one.risk and other.risk and one.pay != other.pay
        assert sum(a.kit.weapon != b.kit.weapon for a, b in zip(one.places, other.places, strict=True)) >= 3


def test_every_road_has_each_objective_and_doors_arrivals_and_ambushes():
    for road in ROADS:
        fought = [chapter.level for chapter in road]
        assert {goal.kind for level in fought for goal in level.objectives} == {"hold", "escape", "slay"}
        assert any(level.doors for level in fought)
        events = [event for level in fought for event in level.events if event.arrive]
        assert {bool(event.round) for event in events} == {True, False}


def test_each_named_enemy_has_a_temper_and_returns_on_every_road():
    for road in ROADS:
        met = [man for chapter in road for man in foes(chapter) if man.name in CAMPAIGN.enemies]
        assert all(sum(man.name == name for man in met) >= 2 for name in CAMPAIGN.enemies)
        assert len({(man.name, man.temper) for man in met}) == len({man.temper for man in met}) == 3


def test_the_ending_has_words_for_everyone_and_every_prize():
    assert all(person.about and person.lives and person.dies for person in CAMPAIGN.people.values())
    assert [bool(chapter.prize_ending) for chapter in CAMPAIGN.chapters if chapter.prize] == [True] * 5


def test_the_advised_arms_can_be_had_for_every_battle_of_every_road():
    """Whatever is lacking is taken from the latest field or stop that had it, within two spoils each and the purse."""
    for road in ROADS:
        owned, left = armoury.owned(new_progress(CAMPAIGN)), []
        purses = [CAMPAIGN.purse + sum(each.pay for each in road[: at + 1]) for at in range(len(road))]
        for chapter in road:
            wanted = Counter(item for place in chapter.places for item in items_of(place.kit) if item not in ARMOURS)
            for item in (wanted - owned).elements():
                looted = [camp for camp in left if item in camp["field"] and camp["taken"] < armoury.SPOILS_TAKEN]
                sold = [at for at, camp in enumerate(left) if item in camp["stock"]]
                assert looted or sold, (chapter.id, item)
                if looted:
                    looted[-1]["field"].remove(item)
                    looted[-1]["taken"] += 1
                else:
                    left[sold[-1]]["stock"].remove(item)
                    purses[sold[-1] :] = [purse - price_of(item) for purse in purses[sold[-1] :]]
                owned[item] += 1
            field = [item for man in foes(chapter) if not (man.name or man.group) for item in items_of(man.kit)]
            left.append({"field": field, "taken": 0, "stock": list(chapter.stop.sells if chapter.stop else ())})
            owned.update(chapter.gives)
        assert min(purses) >= 0


def test_no_road_pays_for_half_of_what_its_stops_offer():
    prices = {hand.member.name: hand.price for hand in CAMPAIGN.hands}
    for road in ROADS:
        stops = [chapter.stop for chapter in road if chapter.stop]
        wares = sum(price_of(item) for stop in stops for item in stop.sells)
        hands = sum(prices[name] for name in {name for stop in stops for name in stop.hands})
        assert 2 * sum(chapter.pay for chapter in road) < wares + hands


@each_battle
def test_a_battle_is_sound_and_has_a_bonus_and_a_place_for_each_of_the_band(chapter):
    level = chapter.level
    assert design_warnings(level) == []
    assert all((level.defender, level.briefing, chapter.question, chapter.advice, chapter.aftermath))
    assert len(chapter.bonuses) == 1 and (chapter.bonus_pay or chapter.prize)
    assert [place.name for place in chapter.places] == [member.name for member in CAMPAIGN.band]
    for place, member in zip(chapter.places, CAMPAIGN.band, strict=True):
        weapons = {family(item) for item in items_of(place.kit) if item in RULES.by_id}
        assert place.side == BAND and weapons <= set(training.known_weapons(member))


@each_battle
def test_a_typical_band_can_be_armed_as_advised(chapter, camps):
    assert advice.lacking(camps[chapter.id], chapter) == []
    assert level_faults(deployment.battle_level(camps[chapter.id], chapter)) == []


@each_battle
def test_the_arrow_keys_reach_every_free_tile_of_the_zone(chapter):
    progress = new_progress(CAMPAIGN)
    places = deployment.places(progress, chapter)
    reached = [places.pop("Hesper")]
    for tile in reached:
        there = deployment.placed(progress, chapter, "Hesper", tile)
        steps = {deployment.step_from(there, chapter, "Hesper", way) for way in ((1, 0), (-1, 0), (0, 1), (0, -1))}
        reached += steps - set(reached)
    assert set(reached) == chapter.zone - set(places.values())
