"""Which edition of the rules a level or a stored battle has, and that it keeps it."""

import json
import shutil

import pytest

from game.ai.commanders import give_orders
from game.editor import autosave
from game.files import fighters, known_campaigns, lessons, levels, progress, replays, saves, settings
from game.modes.battle.session import Session
from game.modes.duel.match import Match
from game.paths import LEVELS
from game.rules.events import Wounded
from game.rules.level import SIDES
from game.rules.ruleset import EDITIONS
from tests.drawn import only
from tests.fixtures.write_samples import write_samples
from tests.paths import FIXTURES


@pytest.mark.parametrize(
    ("head", "stated", "edition"),
    [
        ("", None, 1),
        ("format = 1", None, 1),
        ("format = 2", None, 2),
        ("", 2, 2),
        ("format = 1", 2, 2),
        ("format = 2", 1, 1),
    ],
)
def test_a_levels_edition_follows_its_format_unless_it_says(head, stated, edition):
    rules = f"[rules]\nedition = {stated}" if stated else ""
    assert levels.parse(f"{head}\nmap = ['..']\n{rules}").level.rules.numbers == EDITIONS[edition]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("[rules]\nedition = 3", "line 3: rules, edition: must be from 1 to 2"), ("edition = 2", "belongs under [rules]")],
)
def test_a_faulty_edition_is_named(typed, cause):
    assert any(cause in str(fault) for fault in levels.parse(f"map = ['..']\n{typed}").faults)


def test_every_shipped_level_is_format_2_and_of_the_second_edition():
    drafts = [levels.draft(path) for path in LEVELS.rglob("*.toml") if levels.is_level_file(path)]
    assert len(drafts) > 40
    assert [each.file for each in drafts if "format = 2\n" not in each.text or each.level.rules.edition != 2] == []


@pytest.mark.parametrize("number", [1, 2])
def test_every_sample_opens_under_the_edition_of_its_format(number):
    folder = FIXTURES / f"format-{number}"
    replay = replays.read(folder / "battle.replay.json")
    found = [levels.load(folder / "level.toml"), autosave.FORMAT.read(folder / "autosave.json").level, replay.level]
    found += [
        saves.read(folder / "battle.save.json").snapshot.level,
        *Match.resume(folder / "duel.save.json").terms.arenas,
    ]
    assert {level.rules.numbers for level in found} == {EDITIONS[number]}


def test_the_format_2_samples_mean_what_they_meant():
    folder = FIXTURES / "format-2"
    assert fighters.read(folder / "fighter.json") == fighters.read(FIXTURES / "format-1/fighter.json")
    assert list(known_campaigns.FORMAT.read(folder / "campaigns.json").paths.values()) == ["/campaigns/salt-road.zip"]
    assert lessons.FORMAT.read(folder / "lessons.json").finished == ("speed", "reading")
    assert (
        settings.FORMAT.read(folder / "settings.json").volume,
        progress.read(folder / "campaign.progress.json").practice,
    ) == (0.4, 1)
    assert levels.load(folder / "level.toml").fighters[-1].temper == "bold"
    assert replays.verify(replays.read(folder / "battle.replay.json")) is None


def test_the_samples_with_doors_and_events_go_on_as_they_did():
    replay = replays.read(FIXTURES / "format-2/gate.replay.json")
    snapshot = saves.read(FIXTURES / "format-2/gate.save.json").snapshot
    assert replay.level == levels.load(FIXTURES / "format-2/gate.toml")
    assert snapshot == replay.snapshot(4) and replays.verify(replay) is None
    assert snapshot.state.doors[0].broken and set(snapshot.state.arrived) == {"sleepers", "second wave"}


def test_all_that_is_written_is_format_2(tmp_path):
    write_samples(folder := tmp_path / "samples")
    released = {path.name for path in (FIXTURES / "format-1").iterdir()}
    assert {path.name for path in folder.iterdir()} == released | {
        "campaigns.json",
        "rivalry.json",
        "tournament.json",
        "gate.toml",
        "gate.save.json",
        "gate.replay.json",
    }
    assert {json.loads(path.read_bytes())["format"] for path in folder.glob("*.json")} == {2}


def test_a_format_1_replay_still_verifies():
    assert replays.verify(replays.read(FIXTURES / "format-1/battle.replay.json")) is None


def test_a_first_edition_duel_goes_on_under_it_through_later_saves_and_bouts(tmp_path):
    path, wounds = shutil.copy(FIXTURES / "format-1/duel.save.json", tmp_path / "duel.save.json"), []
    match = Match.resume(path)
    for _ in range(len(match.outcomes) + 25):
        bout = match.bout or match.begin()
        assert bout.level.rules.numbers == EDITIONS[1]
        wounds += only(match.fight(*(give_orders("veteran", bout.view, side, 1) for side in SIDES)).events, Wounded)
        if match.over:
            break
        match = Match.resume(match.path)
    assert match.outcomes and any(wound.hits > 1 for wound in wounds)
    assert not any(wound.falloff or wound.riposte for wound in wounds)


def test_a_format_1_save_keeps_the_counter_that_it_carries(tmp_path):
    text = (FIXTURES / "format-1/battle.save.json").read_text(encoding="utf-8")
    (path := tmp_path / "a.save.json").write_text(text.replace('"counter":2', '"counter":3'), encoding="utf-8")
    numbers = Session.resume(path).level.rules.numbers
    assert (numbers.fend_counter, numbers.trick_counter, numbers.set_up_counter) == (3, 3, 3)
