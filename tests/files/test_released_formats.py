"""Real files of each format version, which every later version must open. Add samples; never change one."""

import pytest

from game.battle import Battle
from game.editor import autosave
from game.files import lessons, levels, progress, replays, saves, storage
from game.rules.events import Result, Wounded
from game.rules.level import Objective
from game.rules.orders import Action, Order
from game.rules.weapons import Weapon
from tests.paths import FIXTURES

READERS = {levels.SUFFIX: levels.load, saves.SUFFIX: saves.read, replays.SUFFIX: replays.read}
READERS |= {progress.SUFFIX: progress.read}
READERS |= {lessons.NAME: lessons.FORMAT.read}
SAMPLES = [(path, read) for suffix, read in READERS.items() for path in sorted(FIXTURES.glob(f"format-*/*{suffix}"))]


@pytest.mark.parametrize(("path", "read"), SAMPLES, ids=[str(path.relative_to(FIXTURES)) for path, _ in SAMPLES])
def test_every_sample_opens(path, read):
    assert read(path)


def test_the_format_1_level_means_what_it_meant():
    level = levels.load(FIXTURES / "format-1/level.toml")
    assert [(man.side, man.at, man.kit.weapon, man.kit.second) for man in level.fighters] == [
        ("red", (8, 3), "short-sword", None),
        ("red", (6, 3), "rapier", "dagger"),
        ("blue", (12, 3), "glaive", "dagger"),
        ("blue", (14, 1), "pike:10", "mace"),
    ]
    assert level.rules.by_id["glaive"] == Weapon("glaive", 5, 6, -1, None, -1, 1, 0, 7, 2, 1, ("ignores-shield",))
    assert (level.objective, level.rules.options.speed_die) == (Objective("blue", "escape", ((1, 2), (1, 3))), 10)


def test_the_format_1_save_goes_on_where_it_stopped():
    save = saves.read(FIXTURES / "format-1/battle.save.json")
    assert (save.snapshot.seed, len(save.rounds), save.owner, save.extra) == (23, 4, "campaign", {"battle": 3})
    battle = Battle.restore(save.snapshot)
    standing = [(man.at, man.health) for man in battle.view.state.fighters]
    assert standing == [((8, 3), 15), ((7, 3), 15), ((9, 3), 10), ((10, 3), 15)]
    assert battle.fight({}, {}).after.round == 6


def test_the_format_1_progress_means_what_it_meant():
    stored = progress.read(FIXTURES / "format-1/campaign.progress.json")
    garrod, cellar = stored.member("Garrod"), stored.victories[1]
    assert (garrod.kit.weapon, garrod.kit.sidearm, garrod.banked) == ("pike:10", "war-hammer", {"pike": 1})
    assert [(skill.weapon, skill.speed, skill.attack) for skill in garrod.kit.skills][2] == ("pike", 2, 2)
    assert (cellar.battle, cellar.setbacks, cellar.fallen) == ("cellar", 1, ("Garrod", "Noll"))
    assert (len(stored.victories), stored.attempt, stored.practice, stored.places["Garrod"]) == (3, 4, 1, (4, 5))


def test_the_format_1_replay_shows_what_happened():
    replay = replays.read(FIXTURES / "format-1/battle.replay.json")
    assert (replay.result, replay.players) == (Result("red", "round-limit", 12), {"red": "human", "blue": "veteran"})
    assert replay.rounds[0].orders["r2"] == Order(Action.MARCH, "b1")
    wounds = [event for fought in replay.rounds for event in fought.events if isinstance(event, Wounded)]
    assert wounds[0] == Wounded("b1", by="r1", weapon="short-sword", distance=1, hits=2, damage=4, health=10)


def test_the_format_1_lessons_are_still_finished():
    assert lessons.FORMAT.read(FIXTURES / "format-1/lessons.json").finished == ("speed", "counters", "ground")


def test_the_format_1_autosave_is_still_offered():
    folder = storage.folder("autosaves")
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "corridor.json").write_bytes((FIXTURES / "format-1/autosave.json").read_bytes())
    (found,) = autosave.listing()
    level = found.work.level
    assert (level.name, level.defender, level.map[3]) == ("Corridor", "red", "#,,,,,,,,,,,,......#")
    assert [man.kit.weapon for man in level.fighters] == ["spear"] * 3 + ["short-sword"] * 6
