"""Bad flags are all named at once, before any work is done."""

from pathlib import Path

import pytest

from game.lab.runner import Runner


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("sim c.toml --red human", "--red: 'human' is not one of recruit"),
        ("sim c.toml --battles 0", "--battles"),
        ("sim c.toml --jobs 0", "--jobs"),
        ("sim c.toml --html c.toml", "the level itself"),
        ("sim c.toml --html x --csv x", "the file of --csv"),
        ("sim c.toml --csv --json", "name of a file"),
        ("sim c.toml --html other.toml", "the name of a level"),
        ("sim c.toml --record --json", "name of a folder"),
        ("new field --out --force", "name of a file"),
        ("odds --matrix dagger --csv m.csv", "--out m.csv"),
        ("sim c.toml --html .", "is a folder"),
        ("sim c.toml --csv c.toml/r.csv", "a file, not a folder"),
        (f"sim c.toml --csv {'n' * 300}", "too long"),
        ("sim c.toml --record c.toml", "a file, not a folder"),
        ("sweep c.toml", "--vary width=1..3"),
        ("sweep c.toml --vary red.weapon=speer", "nearest is 'spear'"),
        ("sweep c.toml --vary width=1,2 --blue vetran", "--blue: 'vetran' is not one of"),
        ("sweep postern --vary width=1,2", "only a template"),
        ("sweep bridge --doors 2 --vary width=1,2", "has no doors"),
        ("new wood --round-limit 10001", "from 1 to 10,000"),
        ("new coridor", "nearest is 'corridor'"),
        ("new corridor --width 99", "from 1 to 64"),
        ("new room --red speer --blue 0", "--blue: '0'"),
    ],
)
def test_bad_input_is_refused_before_any_battle(atbay, corridor, monkeypatch, typed, cause):
    monkeypatch.delattr(Runner, "run")
    ran = atbay(*typed.split())
    assert (ran.code, ran.out) == (2, "") and cause in ran.err


@pytest.mark.parametrize(
    ("typed", "causes"),
    [
        ("sim nowhere --red bob --blue al --csv . --record new/r", ["nowhere", "'bob'", "'al'", "is a folder"]),
        ("sweep c.toml --red vetran --blue sper --vary wdth=1 --html new/r.html", ["'vetran'", "'sper'", "'wdth'"]),
        ("new coridor --red sper --out c.toml", ["'coridor'", "'sper'", "--force"]),
        ("odds pike pike --ground x --speed-die 7 --health a", ["--ground", "--speed-die", "--health"]),
        ("odds pike pike --health 0 --armour 9", ["--health", "--armour"]),
        ("odds dager halbert", ["'dager'", "'halbert'"]),
        ("odds --matrix dager pik --out c.toml/m.csv", ["not a folder", "'dager'", "'pik'"]),
        ("duel dager halbert", ["'dager'", "'halbert'"]),
        ("render nowhere --out .", ["nowhere", "is a folder"]),
        ("import nowhere.tmx --out c.toml", ["nowhere.tmx", "--force"]),
    ],
)
def test_every_faulty_flag_is_named_at_once_and_nothing_is_made(atbay, corridor, typed, causes):
    before = sorted(Path().iterdir())
    ran = atbay(*typed.split())
    assert ran.code == 2 and sorted(Path().iterdir()) == before
    assert all(cause in line for cause, line in zip(causes, ran.err.splitlines(), strict=True))
