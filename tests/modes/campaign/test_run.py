"""The campaign with no screen: its rewards, and what is left on disk whenever it stops."""

import json
from dataclasses import replace
from itertools import count

import pytest

from game.ai.commanders import give_orders
from game.files import disk, progress, replays, saves, storage
from game.modes.campaign import deployment, training
from game.modes.campaign.definition import load_campaign
from game.modes.campaign.run import CampaignRun
from tests.modes.campaign.autoplay import fight_round, fight_through, seed_that, spent


class Killed(BaseException):
    pass


def on_the_last_round():
    """A campaign whose first battle ends with the next `fight_round`."""
    run = CampaignRun.open()
    seed, rounds = seed_that(True, deployment.battle_level(run.progress, run.chapter), run.chapter.opponent)
    battle = run.begin_battle(seed)
    for _ in range(rounds - 1):
        fight_round(battle)
    return run


def points(band):
    return sum(
        training.points_in(member, weapon) + member.banked.get(weapon, 0)
        for member in band
        for weapon in training.known_weapons(member)
    )


def test_a_band_goes_through_the_whole_campaign_with_reloads_on_the_way(monkeypatch):
    monkeypatch.setattr(disk.os, "fsync", lambda _: None)
    run = CampaignRun.open()
    for number, chapter in enumerate(load_campaign().chapters):
        assert run.chapter is chapter
        run.commit(deployment.as_advised(run.progress, chapter))
        # The master is slow, so here the veteran gives his orders.
        foe = "veteran" if chapter.opponent == "master" else chapter.opponent
        battle = run.begin_battle(seed_that(True, deployment.battle_level(run.progress, chapter), foe)[0])
        assert battle.players == {"red": "human", "blue": chapter.opponent}
        if number % 4 == 1:
            for _ in range(3):
                fight_round(battle, foe)
            run = CampaignRun.open()
            assert run.battle.view.state == battle.view.state
            battle = run.battle
        fight_through(battle, foe)
        run.commit(spent(run.progress))
        kept, run = run.progress, CampaignRun.open()
        assert (run.progress, run.battle) == (kept, None)
    won = run.progress.victories
    assert run.chapter is None
    assert [victory.battle for victory in won] == [chapter.id for chapter in load_campaign().chapters]
    earned = sum(len(weapons) for victory in won for weapons in victory.earned.values())
    assert points(run.progress.band) == points(load_campaign().band) + earned + len(won)
    assert earned > len(won)
    assert (len(saves.listing()), len(replays.listing())) == (0, len(won))


def test_a_lost_battle_changes_nothing_and_comes_again_with_new_dice():
    run = CampaignRun.open()
    lost, before = run.begin_battle(1), run.progress
    while not lost.result:  # the band only Waits
        lost.fight({}, give_orders("recruit", lost.view, "blue", 1))
    run = CampaignRun.open()
    assert run.progress == replace(before, attempt=1, setbacks=1)
    assert (run.chapter, run.battle) == (load_campaign().chapters[0], None)
    assert len({lost.seed, run.begin_battle().seed, run.begin_battle().seed}) == 3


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
        if unfinished := CampaignRun.open().battle:
            fight_round(unfinished)
        assert replace(CampaignRun.open().progress, run=clean.progress.run) == clean.progress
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
    assert (len(run.progress.victories), progress.load().victories) == (1, ())
    for _ in range(2):
        assert CampaignRun.open().progress == run.progress
    assert (len(saves.listing()), len(replays.listing())) == (0, 1)


def test_a_victory_that_is_written_late_is_not_counted_again(monkeypatch):
    run = on_the_last_round()
    with monkeypatch.context() as patch:
        patch.setattr(progress, "write", refuse)
        fight_round(run.battle)
    run.flush()
    assert progress.load() == run.progress == CampaignRun.open().progress
    assert (run.progress.practice, saves.listing()) == (1, [])


def test_a_second_window_neither_pays_again_nor_undoes_the_first():
    first = on_the_last_round()
    second = CampaignRun.open()
    fight_round(first.battle)
    first.commit(spent(first.progress))
    fight_round(second.battle)
    assert "another window" in second.take_save_error()
    assert CampaignRun.open().progress == second.progress == first.progress
    assert saves.listing() == []


@pytest.mark.parametrize("drop", [CampaignRun.give_up, CampaignRun.start_afresh])
def test_a_battle_that_is_dropped_does_not_come_back(drop):
    run = CampaignRun.open()
    path = run.begin_battle().path
    copy = path.read_bytes()
    drop(run)
    assert not path.exists()
    path.write_bytes(copy)
    assert CampaignRun.open().battle is None


def test_a_fighter_whom_stored_progress_lacks_joins_the_band():
    progress.write(progress.path(), progress.Progress("old", load_campaign().band[:2]))
    assert CampaignRun.open().progress.band == load_campaign().band


def test_newer_progress_is_refused_by_name_and_never_overwritten():
    text = json.dumps({"kind": "progress", "format": 3, "data": {}})
    progress.path().write_text(text)
    with pytest.raises(storage.NewerFile, match=r"campaign\.progress\.json.*format 3"):
        CampaignRun.open()
    run = CampaignRun()
    run.start_afresh()
    assert ("newer version" in run.take_save_error(), progress.path().read_text()) == (True, text)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"weapon": "halberd"', '"weapon": "halbard"', "no weapon 'halbard'"),
        ('"practice": 0', '"practice": -1', "practice must be from 0"),
        ('"banked": {}', '"banked": {"wand": 1}', "no weapon 'wand'"),
        ('"Garrod"', '"Hesper"', "a name of his own"),
        ('"band"', '"gang"', "band is missing"),
    ],
)
def test_altered_progress_is_refused_with_the_cause(old, new, cause):
    CampaignRun().start_afresh()
    progress.path().write_text(progress.path().read_text().replace(old, new))
    with pytest.raises(storage.DamagedFile, match=cause):
        CampaignRun.open()
