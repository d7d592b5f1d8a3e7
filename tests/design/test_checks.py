"""Checking a draft that has faults."""

import pytest

from game.design.checks import check_level
from game.design.notes import design_notes
from game.design.warnings import design_warnings
from game.files import levels
from game.rules.kit import Kit
from game.rules.level import Fighter, Level, Objective
from tests.drawn import drawn


@pytest.mark.parametrize("rows", [(), ("..", "."), ("?.",), ("#.",), ("..",)])
def test_a_draft_is_judged_as_far_as_it_can_be(rows):
    fighters = Fighter("red", (0, 0), Kit("wand")), Fighter("blue", (9, 9), Kit("spear"))
    level = Level(rows, fighters, objective=Objective("red", "hold", goal=((7, 7),)))
    assert design_warnings(level) == design_notes(level) == []


def test_a_draft_with_faults_gets_warnings_only_on_request():
    draft = levels.parse(levels.text_of(drawn("ab.#.1", defender="red")).replace("[0, 0]", "[9, 9]"))
    assert len(draft.faults) == 1 and check_level(draft) == (draft.faults, [], [])
    assert [finding.code for finding in check_level(draft, despite_faults=True).warnings] == ["cannot-meet"]
