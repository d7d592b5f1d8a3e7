import json

import pytest

from game.files import replays, rounds, saves
from game.files.records import RecordSummary
from game.files.storage import DamagedFile, NewerFile
from tests.benchmarks.durability import PLAYERS, random_replay
from tests.files.samples import REPLAY, save_at


def test_each_round_is_encoded_once_however_often_the_battle_is_saved(tmp_path, monkeypatch):
    encoded, line, replay = [], rounds._encode_round, random_replay(7, most_rounds=5)
    monkeypatch.setattr(rounds, "_encode_round", lambda fought, before: encoded.append(fought) or line(fought, before))
    for index in range(5):
        saves.write(tmp_path / "a", save_at(replay, index))
    assert encoded == list(replay.rounds[:4])


def test_one_bad_file_never_blocks_the_others():
    good, cut, newer, altered = paths = [saves.new_path(REPLAY.level) for _ in range(4)]
    for path in paths:
        saves.write(path, save_at(REPLAY, 3))
    text = good.read_text()
    cut.write_text(text[:-99])
    newer.write_text(future := text.replace('"format":2', '"format":3'))
    altered.write_text(text.replace('"r1"', '"r9"'))
    good.with_name(f"folder{saves.SUFFIX}").mkdir()
    entries = {entry.path: entry for entry in saves.listing()}
    assert entries[good].summary == RecordSummary("Arbitrary", PLAYERS, 4)
    assert "cut short" in entries[cut].problem and "newer version" in entries[newer].problem
    with pytest.raises(DamagedFile):
        saves.read(altered)
    altered.unlink()
    assert (saves.latest().path, len(entries)) == (good, 5)
    with pytest.raises(NewerFile):
        saves.write(newer, save_at(REPLAY, 1))
    assert newer.read_text() == future
    with pytest.raises(DamagedFile, match="not a replay file"):
        replays.read(good)


def test_a_file_that_another_tool_laid_out_afresh_still_lists_and_opens():
    replays.write(path := replays.new_path(REPLAY.level), REPLAY)
    path.write_text(json.dumps(json.loads(path.read_text()), indent=1, sort_keys=True))
    assert (replays.read(path), replays.listing()[0].summary.name) == (REPLAY, "Arbitrary")
