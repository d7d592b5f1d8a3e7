"""Each design warning is given when it applies, and only then."""

import pytest

from game.design.warnings import design_warnings
from game.rules.level import Objective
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
        ("a#1\n.#.\n.#.\n.#.\n...", {"stances": {"b1": "guard"}}, ["attacker-waits"]),
        ("a....1", {"stances": {"r1": "fall-back"}}, ["no-route"]),
        ("a....1", {"stances": {"r1": "reserve"}}, ["no-post"]),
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
    assert [finding.code for finding in design_warnings(drawn(picture, **{"defender": "red"} | level))] == codes


def test_a_warning_names_the_fighter_and_the_cost():
    (finding,) = design_warnings(drawn(TUNNEL, red="halberd", defender="red"))
    assert finding.tiles == ((1, 1),)
    assert "red's r1 at [1, 1]" in finding.text and "Tight, where it is at −5 at best" in finding.text
