import random
from dataclasses import replace

import pytest

from game.files import levels
from game.files.storage import NewerFile
from game.rules.kit import Kit
from game.rules.level import Fighter, Objective
from game.rules.ruleset import Options
from game.rules.skills import Skill
from tests.arbitrary import random_level
from tests.files.levels.samples import CLEAN, TYPED, VARIANTS, edited

NEW = Fighter("blue", (12, 0), Kit("mace"))
RAISED = "format = 1", "format = 2", "slower\n", "slower\nedition = 1\n"
INLINE = """\
map = ["....", "...."]
Fighters = [
    { side = "red", at = [0, 0], weapon = "mace+shield" },  # first
    { side = "red", at = [0, 1], weapon = "spear" },  # second
    { side = "blue", at = [3, 0], weapon = "dagger" },  # third
]
rules.reach = false
objective = { side = "red", kind = "hold", goal = [3, 1] }
"""
ODD = edited(
    *("...T...", "...?....", "########.....~~", "########...", "briefing", "breifing"),
    *('"rapier"', '"rapeir"', 'stance = "guard"', 'mood = "grim"', "health = 18", 'health = "lots"'),
)


def revised(text, **changes):
    draft = levels.parse(text)
    level = replace(draft.level, **changes)
    text = levels.text_of(level, draft)
    assert levels.parse(text).level == level
    assert "as it was typed" not in text
    return text


def test_a_new_file_looks_typed():
    fighters = (Fighter("red", (0, 0), Kit("mace", shield=True), stance="hold"), replace(NEW, name="Sergeant"))
    level = levels.parse("format = 2\nmap = ['#.', '..']").level
    level = replace(level, name="Gate", fighters=fighters, objective=Objective("blue", "escape", ((1, 0), (1, 1))))
    assert levels.text_of(level).split("\n\n") == [
        'format = 2\nname = "Gate"',
        "map = '''\n#.\n..\n'''",
        '[[fighters]]\nside = "red"\nat = [0, 0]\nweapon = "mace"\nshield = true\nstance = "hold"',
        '[[fighters]]\nside = "blue"\nname = "Sergeant"\nat = [12, 0]\nweapon = "mace"',
        '[objective]\nside = "blue"\nkind = "escape"\ncount = 1\ngoal = [[1, 0], [1, 1]]\n',
    ]


def with_odd_parts(level, rng):
    words = ['"quoted"', "back\\slash", "'''", '"""', "# no comment", "槍", "Ж", "two\nlines", "\x7f", "a\tb"]
    weapon = replace(level.rules.by_id["spear"], id=rng.choice(["spear", "épieu"]), tight=None, traits=("natural",))
    skills = tuple(
        Skill(name, rng.randint(0, 4), 1) for name in rng.sample(["dagger", "pike", "mace"], rng.randint(0, 3))
    )
    first = replace(level.fighters[0], kit=Kit("pike:6", sidearm="dagger", skills=skills))
    rules = level.rules.with_weapons(weapon) if rng.random() < 0.5 else level.rules
    name, briefing = (" ".join(rng.sample(words, 3)) for _ in range(2))
    return replace(level, name=name, briefing=briefing, fighters=(first, *level.fighters[1:]), rules=rules)


def test_any_level_reads_back_whether_written_afresh_or_over_any_file():
    typed = [levels.parse(text) for text in (TYPED, INLINE, VARIANTS["keys"], VARIANTS["tables"], VARIANTS["indented"])]
    last = typed[0]
    for seed in range(60):
        rng = random.Random(seed)
        level = with_odd_parts(random_level(rng), rng)
        for over in (None, typed[seed % len(typed)], last):
            draft = levels.parse(levels.text_of(level, over))
            assert draft.faultless() == level, seed
            assert "as it was typed" not in draft.text, seed
        last = draft


def test_a_move_changes_one_value_and_nothing_else():
    moved = (replace(CLEAN.fighters[0], at=(9, 3)), *CLEAN.fighters[1:])
    current = edited(*RAISED)
    assert revised(current, fighters=moved) == edited(*RAISED, "[8, 3]", "[9, 3]")
    assert revised(current, round_limit=9) == edited(*RAISED, "= 12", "= 9")
    assert revised(current, rules=replace(CLEAN.rules, options=Options(False, 10))) == edited(
        *RAISED, "edition = 1\n", "edition = 1\nreach = false\n"
    )


def test_a_changed_format_1_level_is_written_as_format_2_and_keeps_its_edition():
    assert revised(TYPED, round_limit=9) == edited(*RAISED, "= 12", "= 9")
    assert revised(TYPED) == TYPED


@pytest.mark.parametrize("format_", ["", "format = 1\n", "Format = 2\n"])
@pytest.mark.parametrize("rules", ["", "rules.edition = 1\n", "[Rules]\nEdition = 2\n", "[rules]\nreach = false\n"])
@pytest.mark.parametrize("edition", [1, 2])
def test_any_file_can_be_moved_to_either_edition(format_, rules, edition):
    text = f"# Mine.\n{format_}map = ['..']\n{rules}"
    moved = revised(text, name="Gate", rules=levels.parse(text).level.rules.in_edition(edition))
    assert moved.lower().startswith("# mine.\nformat = 2\n")


def test_comments_stay_with_their_fighter():
    first, _, sergeant, levy = CLEAN.fighters
    text = revised(TYPED, fighters=(replace(sergeant, at=(12, 2)), NEW, levy, first))
    assert "His relief" not in text
    assert '# The man in the gap.\n[[fighters]]\nside = "red"\nname = "Åsa"' in text
    assert '# He brings the level\'s own weapon.\n[[fighters]]\nside = "blue"\nname = "Sergeant"' in text
    assert text.startswith("# Every key") and "# Blue's way to win.\n[objective]" in text


def test_fighters_in_a_list_keep_their_comments():
    first, _, third = levels.parse(INLINE).level.fighters
    text = revised(INLINE, fighters=(replace(first, kit=Kit("mace")), third, NEW), objective=None)
    assert '"mace" },  # first' in text and '"dagger" },  # third' in text and "second" not in text


def test_a_draft_loses_nothing_that_could_not_be_read():
    draft = levels.parse(ODD)
    rows = ("." + draft.level.map[0][1:], *draft.level.map[1:])
    fighters = tuple(replace(fighter, at=(x, 1)) for x, fighter in enumerate(draft.level.fighters, 1))
    text = revised(ODD, map=rows, fighters=fighters, name="Renamed")
    for kept in ("...?....\n", "\n########...\n", "breifing", '"rapeir"', 'mood = "grim"', '"lots"', "author"):
        assert kept in text
    assert len(levels.parse(text).faults) == len(draft.faults) == 7
    drawn = levels.drawable(draft.level)
    assert (drawn.map[1][11], drawn.map[5][15], drawn.fighters[1].kit.weapon) == ("#", "#", "dagger")


def test_a_newer_level_is_never_overwritten(tmp_path):
    path = tmp_path / "future.toml"
    path.write_text("format = 3")
    with pytest.raises(NewerFile):
        levels.save(path, CLEAN)
    assert path.read_text() == "format = 3"


def test_a_file_keeps_its_line_ends(tmp_path):
    path = tmp_path / "level.toml"
    path.write_bytes(VARIANTS["crlf"].encode())
    levels.save(path, replace(CLEAN, round_limit=9), levels.draft(path))
    assert path.read_bytes() == edited(*RAISED, "= 12", "= 9").replace("\n", "\r\n").encode()


@pytest.mark.parametrize(
    "text", ["fighters = 3", '[fighters]\nside = "red"', "[map]\nwide = 3", "[[objective]]\ncount = 2"]
)
def test_a_file_that_cannot_be_patched_is_kept_as_comments(text):
    saved = levels.text_of(CLEAN, levels.parse(text))
    assert levels.parse(saved).faultless() == CLEAN
    assert all(f"# {line}\n" in saved for line in text.split("\n"))
