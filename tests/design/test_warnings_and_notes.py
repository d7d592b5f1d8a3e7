"""Warnings, notes, and why a tile has its ground: each is shown when it applies, and only then."""

from dataclasses import replace

import pytest

from game.design.notes import design_notes, ground_rows, why_ground
from game.design.templates import Design
from game.design.warnings import design_warnings
from game.rules.board import board_of
from game.rules.kit import Kit
from game.rules.level import Fighter, Level, Objective
from game.rules.ruleset import Options, Ruleset
from tests.drawn import drawn

TUNNEL = "######\n#a,,1#\n######"
ROOM = "a,,,,1\n,,,,,,"


def goal(kind, *tiles, **rest):
    return {"objective": Objective("red", kind, goal=tiles, **rest)}


@pytest.mark.parametrize(
    ("picture", "level", "codes"),
    [
        ("a....1", {}, []),
        ("a....1", {"defender": None}, ["no-attacker"]),
        ("a.#.1", {}, ["cannot-meet"]),
        ("a#\n#1", {}, ["cannot-meet"]),
        ("a~\n~1", {}, []),
        ("a.~~.1", {}, ["cannot-meet"]),
        ("a.~~.1", {"blue": "spear"}, ["no-crossing"]),
        ("a.~~~~.1", {"blue": "spear"}, ["cannot-meet"]),
        ("b#a..1", {}, ["cut-off"]),
        ("2#a..1", {"objective": Objective("red", "slay", target="b2")}, ["cut-off", "unreachable-goal"]),
        ("a" + "." * 40 + "1", {"round_limit": 3}, ["too-far"]),
        ("a........1", {"stances": {"b1": "guard"}}, ["attacker-waits"]),
        ("a....1", {"stances": {"b1": "guard"}}, []),
        (".#a..1", goal("escape", (0, 0)), ["unreachable-goal"]),
        (".#a..1", goal("hold", (0, 0), (3, 0)), ["unreachable-goal"]),
        ("b.2#a..1", goal("escape", (5, 0), count=2), ["unreachable-goal"]),
        ("a..1", goal("hold", (1, 0), rounds=6) | {"round_limit": 5}, ["goal-too-far"]),
        ("a..1", goal("hold", (1, 0), rounds=5) | {"round_limit": 5}, []),
        ("a..1", goal("escape", (0, 0)), ["won-at-once"]),
        (TUNNEL, {"red": "halberd"}, ["unsuited-weapon"]),
        (TUNNEL, {"red": "halberd/dagger"}, []),
        (TUNNEL, {"red": "halberd", "rules": Ruleset(Options(ranges=False))}, []),
        (ROOM, {"red": "spear", "blue": "broadsword", "floor": ","}, ["unsuited-weapon"]),
    ],
)
def test_warnings(picture, level, codes):
    assert [remark.code for remark in design_warnings(drawn(picture, **{"defender": "red"} | level))] == codes


def test_a_warning_names_the_fighter_and_the_cost():
    (remark,) = design_warnings(drawn(TUNNEL, red="halberd", defender="red"))
    assert remark.tiles == ((1, 1),)
    assert "red's r1 at [1, 1]" in remark.text and "Tight, where it is at −5 at best" in remark.text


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


@pytest.mark.parametrize("rows", [(), ("..", "."), ("?.",), ("#.",), ("..",)])
def test_a_draft_is_judged_as_far_as_it_can_be(rows):
    fighters = Fighter("red", (0, 0), Kit("wand")), Fighter("blue", (9, 9), Kit("spear"))
    level = Level(rows, fighters, objective=Objective("red", "hold", goal=((7, 7),)))
    assert design_warnings(level) == design_notes(level) == []


def test_each_tile_explains_its_ground():
    board = board_of(("#####....", "#,,,#..T.", "#,,,#....", "##,##~...", "##,##~..."))
    assert ground_rows(board) == ["#####RRRR", "#RRR#RR#R", "#RRR#RRRR", "##T###OOO", "##T###OOO"]
    assert why_ground(board, (2, 3)).startswith("Tight: the walls round it leave no free 2×2 square")
    assert why_ground(board, (2, 1)).startswith("Restricted: it is indoors")
    assert why_ground(board, (6, 1)).startswith("Restricted: it is next to the tree.")
    assert why_ground(board, (7, 4)).startswith("Open")
    assert why_ground(board, (5, 3)).startswith("Water stops feet only")
    assert why_ground(board, (7, 1)).startswith("A tree is a barrier")
