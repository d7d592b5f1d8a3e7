import random
import re
from pathlib import Path

import pytest

from game.files import levels
from game.files.levels import LevelError
from game.rules.kit import Kit, skill_with
from game.rules.skills import Skill
from tests.files.levels.samples import CLEAN, TYPED, edited


def line_of(text, part):
    return text[: text.index(part)].count("\n") + 1


@pytest.mark.parametrize(("typed", "meant"), [("mace, 2H", "great-mace"), ("falcion", "falchion")])
def test_the_sources_names_work(typed, meant):
    assert levels.parse(edited("pike:10/mace", typed)).faultless().fighters[3].kit.weapon == meant


FAULTS = [
    ("#,,,,,,,,,,....", "#,,,,,,,,,,...", "row 3 has 14 tiles, and the others have 15"),
    ("#,,O,,,####", "#,,0,,,####", r"unknown tile '0' at \[3, 2\].*nearest is 'O'"),
    ("briefing", "breifing", "no key 'breifing'; the nearest is 'briefing'"),
    ('weapon = "rapier"', 'wepon = "rapier"', "fighter 2: there is no key 'wepon'; the nearest is 'weapon'"),
    (
        'sidearm = "dagger"',
        'sidearm = "dager"',
        "fighter 3, sidearm: there is no weapon 'dager'; the nearest is 'dagger'",
    ),
    ("at = [8, 3]", "at = [8, 2]", r"tile \[8, 2\]: it is a wall"),
    ("at = [14, 1]", "at = [12,3]", r"fighter 3 already stands on tile \[12, 3\]"),
    ("health = 18", "shield = true # too", "needs a one-handed main weapon, and 'glaive' is two-handed"),
    ('"guard"', '"gaurd"', "advance, hold, guard, reserve or fall-back, not 'gaurd'; the nearest is 'guard'"),
    ("round_limit = 12", 'round_limit = "ten"', "whole number"),
    ("armour = 1", "armour = 0xffffffffffffffffff", "must be nearer 0"),
    ("dexterity = 1", "dexterity = true", "whole number, not true"),
    ("attack = 3 }", "atack = 3 }", "skills: there is no key 'atack'; the nearest is 'attack'"),
    ("dagger = { speed", "daggr = { speed", "there is no weapon 'daggr'"),
    ("count = 1", "rounds = 3", "means nothing to escape"),
    ("goal = [[1, 2], [1, 3]]", "goal = [[1, 2], [1]]", r"a tile is \[column, row\]"),
    ("speed_die = 10", "speed_die = 6", "10 or 12 sides"),
    ("pierce = 1", 'defender = "blue"', "belongs at the top of the file"),
    ("reach = [5, 6]", "reach = [6, 5]", "least reach"),
    ('tight = "X"', 'tight = "no"', '"X" for no attack'),
    ('["ignores-shield"]', '["natral"]', "nearest is 'natural'"),
    ('notes = "A levy."', 'Side = "red"', "given twice"),
]


@pytest.mark.parametrize(("old", "new", "message"), FAULTS)
def test_a_fault_gives_one_message_with_its_line(old, new, message):
    text = edited(old, new)
    (fault,) = levels.parse(text, "gate.toml").faults
    assert str(fault).startswith(f"gate.toml, line {line_of(text, new)}: ")
    assert re.search(message, str(fault))


@pytest.mark.parametrize(
    ("old", "new", "key"), [("at = [8, 3]", "position = [8, 3]", "at"), ("health = 18", "HP = 18", "health")]
)
def test_another_word_for_a_key_is_one_fault_that_names_the_key(old, new, key):
    (fault,) = levels.parse(edited(old, new)).faults
    assert fault.nearest == key


def test_every_fault_is_listed_at_once(tmp_path):
    (tmp_path / "bad.toml").write_text(edited(*(text for fault in FAULTS for text in fault[:2])), encoding="utf-8")
    with pytest.raises(LevelError) as raised:
        levels.load(tmp_path / "bad.toml")
    assert len(raised.value.faults) == len(FAULTS)
    assert [message for *_, message in FAULTS if not re.search(message, str(raised.value))] == []


def test_a_message_carries_no_control_characters():
    (fault,) = levels.parse(edited('"rapier"', r'"\u001b[2J"')).faults
    assert r"'\x1b[2J'" in str(fault)


def test_skills_left_out_stay_the_standard_fighters():
    first, _, sergeant, levy = (fighter.kit for fighter in CLEAN.fighters)
    assert first.skills == (Skill("short-sword", 2, 3, 0),)
    standard = skill_with(CLEAN.rules, Kit("glaive", sidearm="dagger"), "glaive")
    assert sergeant.skills == (Skill("dagger", 3, 1, 1), standard)
    assert skill_with(CLEAN.rules, levy, "pike:10").attack == 0


def test_an_own_weapon_may_start_from_another_or_change_a_shipped_one():
    rules = levels.parse(
        TYPED + '[weapons."Boar Spear"]\nlike = "spear"\ndamage = 9\n[weapons.Mace]\nopen = 0'
    ).level.rules
    boar, spear, mace = (rules.by_id[name] for name in ("boar-spear", "spear", "mace"))
    assert (boar.damage, boar.modifiers, boar.reach_max) == (9, spear.modifiers, spear.reach_max)
    assert (mace.open, mace.damage) == (0, CLEAN.rules.by_id["mace"].damage)


def test_altered_text_raises_only_our_error():
    rng, opened = random.Random(0), 0
    values = ["[]", "{}", "[[]]", "[{}]", '""', "-1", "nan", "1e99", "true", "2020-01-01", '"+/"', "{ a = {} }"]
    for _ in range(300):
        lines = TYPED.split("\n")
        for at in rng.sample(range(len(lines)), 3):
            key = lines[at].partition("=")[0]
            cut, changed = lines[at][: rng.randrange(30)], f"{key} = {rng.choice(values)}"
            lines[at] = rng.choice(["", cut, *[changed] * 6] if "=" in lines[at] else ["", cut])
        try:
            opened += bool(levels.drawable(levels.parse("\n".join(lines)).level).rules)
        except LevelError as error:
            assert error.faults[0].line
    assert opened > 100


def test_the_manuals_examples_make_a_faultless_level():
    manual = (Path(__file__).parents[3] / "docs/formats.md").read_text(encoding="utf-8")
    level = levels.parse("\n".join(re.findall("```toml\n(.*?)```", manual, re.DOTALL))).faultless()
    assert (level.name, level.rules.by_id["boar-spear"].damage) == ("The Postern", 7)
