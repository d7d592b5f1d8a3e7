"""An objective that can no longer be met is said to be lost."""

from dataclasses import replace

from game.battle import Battle
from game.text.goals import goal_of, progress
from tests.route_cases import EVERY_WAY_UP, case


@EVERY_WAY_UP
def test_an_escape_with_too_few_left_is_no_longer_asked_for(turn):
    level = turn(case("lost-escape"))
    start = Battle(level).view.state
    after = replace(start, fighters=tuple(man for man in start.fighters if man.id != "r1"))
    assert goal_of(level, "red", {}) == "Get 2 fighters to the marked ground"
    assert goal_of(level, "red", {}, after) == "Defeat Blue within 40 rounds"
    assert progress(level, after, {}) == ("Can no longer be done", 0)
