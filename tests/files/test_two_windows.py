"""With one file open in two windows, a stale copy never replaces a newer one, and nobody's work is lost."""

from copy import deepcopy
from dataclasses import replace

import pytest

from game.editor import autosave
from game.editor.document import Document
from game.files import fighters, lessons, progress, saves, settings
from game.files.fighters import NamedKit
from game.modes.battle.session import Session
from game.modes.campaign.run import CampaignRun
from game.modes.duel.match import Match
from game.modes.duel.terms import MatchTerms
from game.rules.kit import Kit
from tests.drawn import drawn
from tests.modes.campaign.small import SMALL

APART = drawn("a.........1", round_limit=9)


def skirmishes():
    first = Session(APART, seed=1)
    first.fight({}, {})
    return first, Session.resume(first.path)


def duels():
    first = Match(MatchTerms((APART,), (NamedKit(Kit("dagger")),) * 2, 1, fixed=True))
    first.begin()
    first.fight({}, {})
    return first, Match.resume(first.path)


def campaign_battles():
    first = CampaignRun.open(SMALL).begin_battle(1)
    first.fight({}, {})
    return first, CampaignRun.open(SMALL).battle


def saved_rounds():
    return sorted(entry.summary.round for entry in saves.listing())


@pytest.mark.parametrize("both", [skirmishes, duels, campaign_battles])
def test_closing_a_stale_window_writes_nothing_and_playing_on_in_it_is_saved_apart(both):
    first, second = both()
    second.save()
    first.fight({}, {})
    first.fight({}, {})
    second.save()
    assert saved_rounds() == [4] and not first.take_save_error() and not second.take_save_error()
    second.fight({}, {})
    assert saved_rounds() == [3, 4] and "saved apart" in second.take_save_error()
    first.fight({}, {})
    second.fight({}, {})
    assert saved_rounds() == [4, 5] and not first.take_save_error() and not second.take_save_error()


def test_a_finished_battle_does_not_come_back():
    first, second = skirmishes()
    while not first.result:
        first.fight({}, {})
    assert second.save() is None and saved_rounds() == []


def test_a_stale_window_does_not_remove_a_newer_save():
    first, second = skirmishes()
    first.fight({}, {})
    second.slot.remove()
    assert saved_rounds() == [3]


def test_stale_campaign_progress_gives_way_and_says_so():
    first, second = CampaignRun.open(SMALL), CampaignRun.open(SMALL)
    first.start_afresh()
    assert not second.commit(replace(second.progress, practice=3))
    assert progress.load(SMALL.key) == first.progress and "another window" in second.take_save_error()


def test_settings_and_lessons_are_merged():
    before = settings.Settings(keys={"hint": ["j"], "pause": ["k"]})
    settings.save(before)
    settings.save(replace(deepcopy(before), volume=0.1, keys={"hint": ["j"], "pause": ["k"], "fit": ["l"]}), before)
    settings.save(replace(deepcopy(before), full_screen=True, keys={"hint": ["m"]}), before)
    assert settings.load() == settings.Settings(volume=0.1, full_screen=True, keys={"hint": ["m"], "fit": ["l"]})
    lessons.finish("one")
    lessons.finish("two")
    assert lessons.load().finished == ("one", "two")


def test_a_stale_fighter_is_saved_under_another_name():
    fighters.create(NamedKit(Kit("dagger"), "Ann"))
    (first,), (second,) = fighters.listing(), fighters.listing()
    for entry, weapon in ((first, "spear"), (first, "pike"), (second, "halberd")):
        fighters.update(replace(entry, fighter=NamedKit(Kit(weapon), "Ann")))
    assert [(each.name, each.kit.weapon) for each in fighters.saved()] == [("Ann", "pike"), ("Ann 2", "halberd")]


def test_an_autosave_recovered_in_a_second_editor_is_neither_replaced_nor_dropped_by_it():
    def rename(document, name):
        document.history.change(replace(document.level, name=name), "Rename")
        document.autosave()

    first = Document(APART)
    rename(first, "old")
    second, third = (Document.recover(*autosave.listing()) for _ in range(2))
    rename(first, "first")
    rename(second, "second")
    third.drop_autosave()
    assert {found.work.level.name for found in autosave.listing()} == {"first", "second"}
