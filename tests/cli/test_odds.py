"""`atbay odds`."""

import csv
import io
import json
import sys

import pygame
import pytest

from game.cli import main
from game.files import fighters
from game.odds.matrix import solve_matrix
from game.odds.summary import duel_odds
from game.rules.ground import Ground
from game.rules.kit import Kit
from game.rules.orders import Action
from game.rules.ruleset import Options, Ruleset
from game.rules.skills import Skill
from game.text.chances import mix_text, percent, points
from game.ui.parts.odds_heatmap import shade
from tests.drawn import RULES, kit

LEVEL = """
map = "......"
[rules]
speed_die = 10
[weapons.sling]
like = "dagger"
tight = "X"
restricted = "X"
open = 0
[[fighters]]
side = "red"
name = "=Old [bold]Tom"
at = [0, 0]
weapon = "sling"
health = 5
[[fighters]]
side = "blue"
at = [5, 0]
weapon = "sling"
health = 3
"""


@pytest.fixture
def atbay(monkeypatch, capsys):
    def run(words, *more, code=0):
        monkeypatch.setattr(sys, "argv", ["atbay", "odds", *words.split(), *map(str, more)])
        with pytest.raises(SystemExit) as ended:
            main()
        printed = capsys.readouterr()
        assert ended.value.code == code, printed.err
        assert not (code and printed.out)
        return printed.err if code else printed.out

    return run


def prose(text):
    return " ".join(text.split())


def test_json_for_one_ground(atbay):
    found = json.loads(atbay("greatsword short-sword --ground Restricted --json"))
    odds = duel_odds(RULES, kit("greatsword"), kit("short-sword"), Ground.RESTRICTED)
    assert (found["win"], found["loss"], found["rounds"]) == odds
    assert found["reach_penalty"] == {"at_bay": [0, 5], "inside": [4, 0]}
    assert sum(roll["chance"] for roll in found["positions"][0]["rolls"]) == pytest.approx(1, abs=1e-4)


def test_json_for_every_ground_and_position(atbay):
    found = json.loads(atbay("rapier+dagger mace --health 5,8 --json --positions"))
    assert list(found["grounds"]) == ["tight", "restricted", "open"]
    assert found["reach_penalty"] == {"at_bay": [0, 3], "inside": [0, 0]}
    assert {tuple(each["health"]) for each in found["grounds"]["tight"]["positions"]} == {(5, 4), (5, 6), (5, 8)}


@pytest.mark.parametrize(
    ("flags", "edition", "win"),
    [("", 2, 0.260), ("--edition 1", 1, 0.211), ("--level", 1, 0.211), ("--edition 2 --level", 2, 0.260)],
)
def test_the_edition_is_the_flags_or_the_levels_or_the_second(atbay, tmp_path, flags, edition, win):
    (level := tmp_path / "old.toml").write_text(LEVEL.replace("speed_die = 10", ""), encoding="utf-8")
    found = json.loads(atbay(f"dagger halberd --ground open --json {flags}", *([level] if "level" in flags else [])))
    assert (found["edition"], found["win"]) == (edition, pytest.approx(win, abs=0.001))


def test_an_unknown_edition_is_refused(atbay):
    assert "--edition: the editions of the rules are 1 and 2, not '3'" in atbay("dagger mace --edition 3", code=2)


def test_in_words(atbay):
    text = prose(atbay("dagger halberd"))
    assert "Halberd (6–7) holds Dagger (0) at bay, at −7 Speed. Once Dagger is inside, Halberd is at −6" in text
    assert "Open ground: they meet at 4 tiles (Extended range). Dagger opens with Set up" in text
    assert "He wants the fight at 1 tile (Tight range), with Dagger inside" in text
    assert f"{duel_odds(RULES, kit('dagger'), kit('halberd'), Ground.OPEN).win:.1%}" in text
    assert "Slip inside" in atbay("dagger halberd --ground tight")


def test_flags_change_the_rules_and_the_fighters(atbay):
    flags = (
        "--no-reach --speed-die 10 --health 9 --armour ,1 --dexterity 0,1 --trained-speed 4, --attack 3,-1 --parry 1"
    )
    found = json.loads(atbay(f"dagger pike:6 --ground tight --json {flags}"))
    own = Kit("dagger", health=9, dexterity=0, skills=(Skill("dagger", 4, 3, 1),))
    foe = Kit("pike:6", health=9, dexterity=1, armour=1, skills=(Skill("pike", 2, -1, 1),))
    assert found["win"] == duel_odds(Ruleset(Options(reach=False, speed_die=10)), own, foe, Ground.TIGHT).win
    assert found["reach_penalty"] == {"at_bay": [0, 0], "inside": [0, 0]}


def test_a_levels_own_weapons_and_fighters(atbay, tmp_path):
    (level := tmp_path / "slings.toml").write_text(LEVEL)
    text = prose(atbay("old-bold-tom b1 --level", level))
    assert "=Old [bold]Tom against Sling b1" in text
    assert "Rules: edition = 1, speed_die = 10" in text
    assert "Tight ground: neither can attack here" in text
    found = json.loads(atbay("r1 sling --ground tight --json --level", level))
    assert (found["win"], found["draw"], found["rounds"]) == (0, 1, None)
    assert "b1 (sling)" in atbay("r1 b2 --level", level, code=2)


def test_a_saved_fighter_whose_name_is_no_formula_in_csv(atbay):
    fighters.create(fighters.NamedKit(kit("mace", armour=1), "=Hilde"))
    rows = list(csv.DictReader(io.StringIO(atbay("--matrix hilde dagger --ground tight --csv"))))
    assert [(row["fighter"], row["foe"]) for row in rows[1:3]] == [("'=Hilde", "dagger"), ("dagger", "'=Hilde")]
    assert float(rows[1]["win"]) == duel_odds(RULES, kit("mace", armour=1), kit("dagger"), Ground.TIGHT).win


def test_the_matrix_as_a_table_and_as_files(atbay, tmp_path):
    win = duel_odds(RULES, kit("dagger"), kit("halberd"), Ground.OPEN).win
    assert f"Open ground 1 2 Mean 1 Dagger 50 {points(win)}" in prose(atbay("--matrix dagger halberd"))
    png, data = tmp_path / "odds.PNG", tmp_path / "odds.json"
    assert not atbay("--matrix dagger halberd --out", png, "--out", data)
    assert json.loads(data.read_text())[-3]["win"] == win
    picture = pygame.image.load(png)
    assert pygame.mask.from_threshold(picture, shade(win), (1, 1, 1)).count() > 500


def test_the_matrix_is_the_same_on_any_number_of_processes():
    kits = [kit(weapon, health=5) for weapon in ("dagger", "mace", "spear", "flail")]
    assert solve_matrix(RULES, kits, kits, [Ground.TIGHT], jobs=2) == solve_matrix(RULES, kits, kits, [Ground.TIGHT])


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("dagger", "name two fighters"),
        ("dagger halbred", "the nearest is 'halberd'"),
        ("dagger halberd+shield", "a shield needs a one-handed main weapon"),
        ("dagger mace --ground tigth", "the nearest is 'tight'"),
        ("dagger mace --health 0", "--health: health must be from 1 to 999, not 0"),
        ("dagger mace --attack 1,2,3", "--attack: give a whole number"),
        ("dagger mace --parry 99", "--parry: Parry with 'dagger' must be from"),
        ("dagger mace --speed-die 6", "10 or 12 sides"),
        ("dagger mace --health 999", "too long to solve"),
        ("dagger mace --csv", "go with --matrix"),
        ("dagger mace --positions", "goes with --json"),
        ("dagger mace --level nowhere-at-all", "nowhere-at-all"),
        ("--matrix --out odds.gif", "name a .png, .csv or .json file"),
        ("--matrix --jobs 0", "--jobs"),
        ("--matrix --csv --json", "keep one"),
    ],
)
def test_bad_input(atbay, words, message):
    assert message in atbay(words, code=2)


def test_only_a_certainty_is_called_one():
    assert [percent(each) for each in (0, 0.004, 0.5, 0.996, 1)] == ["0%", "<1%", "50%", ">99%", "100%"]
    assert [points(each) for each in (0, 0.004, 0.5, 0.996, 1)] == [0, 1, 50, 99, 100]
    assert mix_text({Action.SET_UP: 0.4, Action.STRIKE: 0.6}) == "Strike 60%, Set up 40%"
    assert mix_text({Action.FEND: 0.999, Action.STRIKE: 0.001}) == "Fend"
