"""Undo and redo."""

from dataclasses import replace

from game.editor.history import History
from tests.editor.samples import PASSAGE


def test_a_run_of_changes_is_one_step():
    history = History(PASSAGE)
    for name in ("G", "Ga", "Gate"):
        history.change(replace(PASSAGE, name=name), "Name", group="name")
    history.end_group()
    history.change(replace(PASSAGE, name="Gate 2"), "Name", group="name")
    assert [history.undo(), history.level.name] == ["Name", "Gate"]
    assert [history.undo(), history.level, history.undo()] == ["Name", PASSAGE, None]
    assert [history.redo(), history.level.name] == ["Name", "Gate"]


def test_a_change_that_changes_nothing_is_no_step_and_keeps_redo():
    history = History(PASSAGE)
    history.change(replace(PASSAGE, name="Gate"), "Name")
    history.undo()
    history.change(replace(PASSAGE), "Brush")
    assert (history.undo(), history.redo()) == (None, "Name")
