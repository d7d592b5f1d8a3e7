"""A level's light and props, as typed and as written."""

from dataclasses import replace

import pytest

from game.files import levels
from game.files.levels.reading import parse
from game.rules.decor import PLAIN, Decor, Prop

BARE = """format = 2
map = ["#O.", "..~"]
fighters = [{ side = "red", at = [0, 1], weapon = "spear" }, { side = "blue", at = [2, 0], weapon = "spear" }]
"""
DRESSED = f'Light = "Night"\n{BARE}\n[props]\nTorch = [0, 0]  # by the door\nbarrels = [[1, 0]]\n'


def test_they_are_read_written_and_patched():
    draft = parse(DRESSED)
    assert not draft.faults
    assert draft.level.decor == Decor("night", (Prop("barrels", (1, 0)), Prop("torch", (0, 0))))
    assert parse(levels.text_of(draft.level)).level == draft.level
    changed = replace(draft.level, decor=Decor("night", (Prop("tent", (1, 0)), Prop("torch", (0, 0)))))
    text = levels.text_of(changed, draft)
    assert parse(text).level == changed and "Torch = [0, 0]  # by the door" in text
    assert levels.text_of(replace(changed, decor=PLAIN), draft) == BARE


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("barrels = [[1, 1]]", "a look for a wall, a pillar or a tree, but tile [1, 1] is outdoors"),
        ("torch = [[1, 0]]", "a look for a wall, but tile [1, 0] is pillar"),
        ("tent = [[9, 0]]", "off the map"),
        ("barrel = [[1, 0]]", "the nearest is 'barrels'"),
        ("tent = [[1, 0]]\ncart = [[1, 0]]", "listed under cart too"),
        ('hay = "here"', "a tile is [column, row]"),
    ],
)
def test_a_fault_names_its_cause_and_line(line, cause):
    (fault,) = parse(f"{BARE}[props]\n{line}\n").faults
    assert cause in fault.cause and fault.line == 5
