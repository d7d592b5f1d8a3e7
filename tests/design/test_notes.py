"""Each note is given when it applies, and only then; and why a tile has its ground."""

from dataclasses import replace

import pytest

from game.design.notes import design_notes, ground_rows, why_ground
from game.design.templates import Design
from game.rules.board import board_of
from game.rules.kit import Kit


@pytest.mark.parametrize(
    ("template", "values", "count", "codes"),
    [
        ("corridor", {"width": 1}, 1, []),
        ("corridor", {"width": 1}, 3, ["no-second-rank"]),
        ("corridor", {"width": 1}, 4, ["no-second-rank", "one-gap"]),
        ("corridor", {"width": 2}, 4, ["same-ground"]),
        ("corridor", {"width": 3}, 3, ["same-ground"]),
        ("corridor", {"width": 3, "roof": 0}, 3, []),
        ("corridor", {"width": 4}, 3, []),
        ("doorway", {}, 3, ["doorway-corners"]),
        ("bridge", {}, 3, ["open-bridge"]),
        ("field", {}, 3, []),
    ],
)
def test_notes(template, values, count, codes):
    band = (Kit("dagger"),) * count
    level = Design(template, band, band, values, round_limit=20).level()
    turned = replace(
        level,
        map=tuple(map("".join, zip(*level.map, strict=True))),
        fighters=tuple(replace(man, at=man.at[::-1]) for man in level.fighters),
    )
    assert [note.code for note in design_notes(level)] == [note.code for note in design_notes(turned)] == codes


def test_a_post_that_cramps_its_weapon_and_a_limit_left_unsaid_are_noted():
    level = Design("room", (Kit("spear"),), (Kit("dagger"),)).level()
    assert [note.code for note in design_notes(level)] == ["cramped-post", "default-limit"]


def test_each_tile_explains_its_ground():
    board = board_of(("#####....", "#,,,#..T.", "#,,,#....", "##,##~...", "##,##~..."))
    assert ground_rows(board) == ["#####RRRR", "#RRR#RR#R", "#RRR#RRRR", "##T###OOO", "##T###OOO"]
    assert why_ground(board, (2, 3)).startswith("Tight: the walls round it leave no free 2×2 square")
    assert why_ground(board, (2, 1)).startswith("Restricted: it is indoors")
    assert why_ground(board, (6, 1)).startswith("Restricted: it is next to the tree.")
    assert why_ground(board, (7, 4)).startswith("Open")
    assert why_ground(board, (5, 3)).startswith("Water stops feet only")
    assert why_ground(board_of(("+",)), (0, 0)).startswith("A shut door is a barrier")
    assert why_ground(board, (7, 1)).startswith("A tree is a barrier")
