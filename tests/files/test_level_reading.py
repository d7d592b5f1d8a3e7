import os
import random
import re
from pathlib import Path

import pytest

from game.files import levels, storage
from game.files.levels import LevelError, finding
from game.rules.kit import Kit, skill_with
from game.rules.skills import Skill
from tests.paths import FIXTURES

TYPED = (FIXTURES / "format-1/level.toml").read_text(encoding="utf-8")
CLEAN = levels.parse(TYPED).faultless()


def edited(*changes):
    text = TYPED
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in text
        text = text.replace(old, new, 1)
    return text


def line_of(text, part):
    return text[: text.index(part)].count("\n") + 1


ENCODINGS = ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
VARIANTS = {
    **{encoding: TYPED.encode(encoding) for encoding in ENCODINGS},
    "crlf": TYPED.replace("\n", "\r\n"),
    "cr": TYPED.replace("\n", "\r"),
    "indented": TYPED.replace("\n", "\n\t  "),
    "blank lines": edited("'''\n#", "'''\n\n \n#", "~\n'''", "~\n\n\n'''"),
    "first row on the key's line": re.sub("'''\n  ", "'''", TYPED.replace("\n", "\n  "), count=1),
    "trailing spaces": TYPED.replace("\n", " \t\n"),
    "keys": edited("round_limit", "Round Limit", "off_hand", '"Off-Hand"', "[rules]", "[RULES]", "armour", "armor"),
    "tables": TYPED.replace("[fighters", "[Fighters"),
    "tables in two spellings": edited("[[fighters]]", "[[Fighters]]"),
    "values": edited('"red"', '"RED"', "true", "True", '"hold"', '" Hold"', '"X"', '"x"', "= 12", "= 12.0"),
    "weapons": edited("short-sword", "Short Sword", '"glaive"', '"GLAIVE"', "pike:10/mace", "Pike 10 / Mace, 1H"),
    "quoted": edited("= 12", '= "12"', "[8, 3]", '["8", "3"]', "true", '"True"', "open = 1", 'open = "+1"'),
    "full-width letters": edited(
        '"red"', '"ｒｅｄ"', "rapier", "ｒａｐｉｅｒ", "stance", "ｓｔａｎｃｅ", "...T", "...Ｔ"
    ),
    "no-break spaces": TYPED.replace(" = ", "\xa0=\xa0").replace("\n", "\n\xa0\xa0"),
    "code fence": f"```toml\n{TYPED}```\n",
    "tiles": edited("...T", "...t", ",O,", ",o,"),
    "notation": edited('"rapier"\noff_hand = "dagger"', '"rapier + dagger"', 'd"\nshield = true', 'd+Shield"'),
    "rows as a list": re.sub("'''(.*)'''", lambda found: str(found[1].split()), TYPED, flags=re.DOTALL),
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_file_as_it_comes_gives_the_clean_level(tmp_path, variant):
    content = VARIANTS[variant]
    (tmp_path / "level.toml").write_bytes(content if isinstance(content, bytes) else content.encode())
    assert levels.load(tmp_path / "level.toml") == CLEAN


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
    ('"guard"', '"gaurd"', "advance, hold or guard, not 'gaurd'; the nearest is 'guard'"),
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


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (edited('"red"', "red"), "line 6: .*put text in quotes"),
        (edited("~\n'''", "~"), "line 8: .*never closed"),
        (edited("format = 1", "format = 2"), "format 2, from a newer version"),
        ("at = [08, 03]", "without a 0 before it"),
        ("at = [8, 3] // the gate", "a comment starts with #"),
        ("name = 'O'Brien'", "apostrophe in double quotes"),
        ("a = " + "[" * 50_000, "nested more than 16"),
        ("a." * 50_000 + "a = 1", "nested more than 16"),
        ("round_limit = " + "9" * 5000, "over 100 characters"),
        ("map = '''\n" + "." * 257 + "'''", "257×1 tiles, and the limit is 256×256"),
        ("[[fighters]]\n" * 201, "201 fighters, and the limit is 200"),
        ("#" * (2**20 + 1), "limit of 1 MB"),
        (bytes(range(256)), "not a text file"),
        ("", "map: is missing"),
        ("".join(f"key{number} = 1\n" for number in range(999)), "only the first 200"),
    ],
    ids=lambda text: repr(text[:12]),
)
def test_what_is_no_level_is_refused_with_its_cause(tmp_path, content, message):
    (tmp_path / "bad.toml").write_bytes(content if isinstance(content, bytes) else content.encode())
    with pytest.raises(LevelError, match=f"(?s)bad.toml.*{message}"):
        levels.load(tmp_path / "bad.toml")


def test_a_folder_or_a_pipe_is_refused_unread(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for path, message in ((tmp_path, "a folder"), (tmp_path / "pipe", "a pipe"), ("a\0b", "no such file")):
        with pytest.raises(LevelError, match=message):
            levels.load(path)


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


def test_levels_are_found_by_any_spelling_of_their_name(tmp_path, monkeypatch):
    monkeypatch.setattr(finding, "LEVELS", tmp_path)
    paths = [tmp_path / "wood.toml", tmp_path / "campaign/03-old-mill.toml", storage.folder("levels") / "mine.toml"]
    for path, text in zip(paths, ("not toml", "", TYPED), strict=True):
        storage.write_atomic(path, text)
    for path, names in zip(
        paths, (["WOOD", "wood.toml"], ["The Old Mill", "campaign/old_mill"], ["mine", "salt gate"]), strict=True
    ):
        assert [levels.find(name) for name in names] == [path, path]
    with pytest.raises(LevelError, match="the nearest is 'wood'"):
        levels.find("wod")


def test_every_shipped_level_loads_by_its_name():
    paths = [path for group in ("", "arenas", "campaign", "lessons") for path in levels.shipped(group)]
    assert len(paths) >= 6
    for path in paths:
        assert levels.load(path.stem if path in levels.shipped() else f"{path.parent.name}/{path.stem}").fighters


def test_altered_text_raises_only_our_error():
    rng, opened = random.Random(0), 0
    values = ["[]", "{}", "[[]]", "[{}]", '""', "-1", "nan", "1e99", "true", "2020-01-01", '"+/"', "{ a = {} }"]
    for _ in range(300):
        lines = TYPED.split("\n")
        for at in rng.sample(range(len(lines)), 3):
            key = lines[at].partition("=")[0]
            lines[at] = rng.choice(
                ["", lines[at][: rng.randrange(30)], *[f"{key} = {rng.choice(values)}"] * 6 * ("=" in lines[at])]
            )
        try:
            opened += bool(levels.drawable(levels.parse("\n".join(lines)).level).rules)
        except LevelError as error:
            assert error.faults[0].line
    assert opened > 100


def test_the_manuals_examples_make_a_faultless_level():
    manual = (Path(__file__).parents[2] / "docs/formats.md").read_text(encoding="utf-8")
    level = levels.parse("\n".join(re.findall("```toml\n(.*?)```", manual, re.DOTALL))).faultless()
    assert (level.name, level.rules.by_id["boar-spear"].damage) == ("The Postern", 7)
