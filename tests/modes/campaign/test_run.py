"""The campaign with no screen: its rewards, and what is left on disk whenever it stops."""

import json
from dataclasses import replace
from itertools import count

import pytest

from game.ai.commanders import give_orders
from game.files import disk, progress, replays, saves, storage
from game.modes.campaign import deployment, road
from game.modes.campaign.reading import shipped_campaign
from game.modes.campaign.run import CampaignRun
from tests.modes.campaign.autoplay import fight_round, fight_through, made_ready, seed_that, trained
from tests.modes.campaign.small import FORD, SMALL, WOOD, YARD, after

KEY = SMALL.key


class Killed(BaseException):
    pass


def on_the_last_round():
    """A campaign whose first battle ends with the next `fight_round`."""
    run = CampaignRun.open(SMALL)
    seed, rounds = seed_that(True, deployment.battle_level(run.progress, run.chapter), run.chapter.opponent)
    battle = run.begin_battle(seed)
    for _ in range(rounds - 1):
        fight_round(battle)
    return run


def test_a_band_goes_down_each_fork_with_saves_and_reloads(monkeypatch):
    """The first road takes the first way at every fork, and the second the last."""
    monkeypatch.setattr(disk.os, "fsync", lambda _: None)
    campaign, fought = shipped_campaign(), set()
    for way in (0, -1):
        run = CampaignRun.open(campaign)
        run.start_afresh()
        while run.chapter:
            chapter = road.ways(campaign, run.progress)[way]
            run.commit(made_ready(campaign, run.progress, chapter, rest_at=1))
            # The recruit gives the foe's orders, so that a victory is quickly found.
            battle = run.begin_battle(seed_that(True, deployment.battle_level(run.progress, chapter), "recruit")[0])
            assert battle.players == {"red": "human", "blue": chapter.opponent}
            if len(run.progress.victories) % 3 == 2:
                fight_round(battle, "recruit")
                run = CampaignRun.open(campaign)
                assert (run.battle.view.state, run.chapter) == (battle.view.state, chapter)
                battle = run.battle
            fight_through(battle, "recruit")
            kept, run = run.progress, CampaignRun.open(campaign)
            assert (run.progress, run.battle, kept.victories[-1].battle) == (kept, None, chapter.id)
            fought.add(chapter.id)
        assert all(member.traits for member in run.progress.band[:5])
    assert (fought, saves.listing()) == (set(campaign.by_id), [])


def lost(run):
    battle = run.begin_battle(1)
    while not battle.result:  # the band only Waits
        battle.fight({}, give_orders("recruit", battle.view, "blue", 1))
    return battle


def test_a_lost_battle_leaves_injuries_and_comes_again_with_new_dice():
    battle = lost(CampaignRun.open(SMALL))
    run = CampaignRun.open(SMALL)
    assert [len(member.injuries) for member in run.progress.band] == [1, 1, 1]
    assert (run.chapter, run.battle, run.progress.setbacks) == (YARD, None, 1)
    assert len({battle.seed, run.begin_battle().seed, run.begin_battle().seed}) == 3


def test_giving_up_is_a_defeat_that_a_deadly_campaign_does_not_survive():
    run = CampaignRun.open(SMALL)
    run.start_afresh("deadly")
    run.begin_battle()
    run.give_up()
    assert (CampaignRun.open(SMALL).progress.lost_at, run.chapter, saves.listing()) == ("yard", None, [])


def test_each_campaign_has_progress_and_a_battle_of_its_own():
    runs = [CampaignRun.open(campaign) for campaign in (SMALL, replace(SMALL, key="other"))]
    seeds = [run.begin_battle().seed for run in runs]
    assert [CampaignRun.open(run.campaign).battle.seed for run in runs] == seeds
    assert progress.load() is None


def test_a_battle_that_the_campaign_no_longer_offers_is_kept_and_not_counted():
    run = CampaignRun.open(SMALL)
    run.commit(road.choose_way(after(run.progress, YARD), FORD))
    path = run.begin_battle().path
    edited = CampaignRun.open(replace(SMALL, chapters=(replace(YARD, next=("wood",)), *SMALL.chapters[1::2])))
    assert (edited.battle, edited.chapter, path.exists()) == (None, WOOD, True)


def test_being_killed_at_any_write_of_the_last_round_neither_doubles_nor_drops_the_reward(monkeypatch, tmp_path):
    clean = on_the_last_round()
    fight_round(clean.battle)
    assert (len(clean.progress.victories), clean.progress.practice) == (1, 1)
    for survived in count():
        monkeypatch.setenv("ATBAY_HOME", str(tmp_path / str(survived)))
        battle, steps = on_the_last_round().battle, count()

        def killable(call, steps=steps, survived=survived):
            def step(*args, **named):
                if next(steps) >= survived:
                    raise Killed
                return call(*args, **named)

            return step

        with monkeypatch.context() as patch:
            for name in ("replace", "unlink", "remove"):
                patch.setattr(disk.os, name, killable(getattr(disk.os, name)))
            try:
                fight_round(battle)
                break
            except Killed:
                pass
        if unfinished := CampaignRun.open(SMALL).battle:
            fight_round(unfinished)
        found = CampaignRun.open(SMALL).progress
        assert replace(found, run="", camps=()) == replace(clean.progress, run="", camps=())
        assert saves.listing() == []
    assert survived >= 3  # the progress, the replay, and the save's removal


def refuse(path, value):
    raise storage.StorageError(f"{path}: the disk is full")


def test_a_victory_that_could_not_be_written_is_counted_on_the_next_opening(monkeypatch):
    run = on_the_last_round()
    with monkeypatch.context() as patch:
        patch.setattr(progress, "write", refuse)
        fight_round(run.battle)
    assert "the disk is full" in run.take_save_error()
    assert (len(run.progress.victories), progress.load(KEY).victories) == (1, ())
    for _ in range(2):
        assert CampaignRun.open(SMALL).progress == run.progress
    assert (len(saves.listing()), len(replays.listing())) == (0, 1)


def test_a_victory_that_is_written_late_is_not_counted_again(monkeypatch):
    run = on_the_last_round()
    with monkeypatch.context() as patch:
        patch.setattr(progress, "write", refuse)
        fight_round(run.battle)
    run.flush()
    assert progress.load(KEY) == run.progress == CampaignRun.open(SMALL).progress
    assert (run.progress.practice, saves.listing()) == (1, [])


def test_a_second_window_neither_pays_again_nor_undoes_the_first():
    first = on_the_last_round()
    second = CampaignRun.open(SMALL)
    fight_round(first.battle)
    first.commit(trained(first.progress))
    fight_round(second.battle)
    assert "another window" in second.take_save_error()
    assert CampaignRun.open(SMALL).progress == second.progress == first.progress
    assert saves.listing() == []


@pytest.mark.parametrize("drop", [CampaignRun.give_up, CampaignRun.start_afresh])
def test_a_battle_that_is_dropped_does_not_come_back(drop):
    run = CampaignRun.open(SMALL)
    path = run.begin_battle().path
    copy = path.read_bytes()
    drop(run)
    assert not path.exists()
    path.write_bytes(copy)
    assert CampaignRun.open(SMALL).battle is None


def test_newer_progress_is_refused_by_name_and_never_overwritten():
    text = json.dumps({"kind": "progress", "format": 3, "data": {}})
    storage.write_atomic(progress.path(KEY), text)
    with pytest.raises(storage.NewerFile, match=r"small\.progress\.json.*format 3"):
        CampaignRun.open(SMALL)
    run = CampaignRun(SMALL)
    run.start_afresh()
    assert ("newer version" in run.take_save_error(), progress.path(KEY).read_text()) == (True, text)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"weapon": "halberd"', '"weapon": "halbard"', "no weapon 'halbard'"),
        ('"practice": 0', '"practice": -1', "practice must be from 0"),
        ('"banked": {}', '"banked": {"wand": 1}', "no weapon 'wand'"),
        ('"traits": []', '"traits": ["lucky"]', "no trait 'lucky'"),
        ('"short-sword"', '"wand"', "no item 'wand'"),
        ('"purse": 10', '"purse": -10', "the purse must be from 0"),
        ('"Bob"', '"Ann"', "a name of his own"),
        ('"band"', '"gang"', "band is missing"),
    ],
)
def test_altered_progress_is_refused_with_the_cause(old, new, cause):
    CampaignRun(SMALL).start_afresh()
    progress.path(KEY).write_text(progress.path(KEY).read_text().replace(old, new))
    with pytest.raises(storage.DamagedFile, match=cause):
        CampaignRun.open(SMALL)
