"""The editor's advice and pinned versions."""

from functools import partialmethod

import pytest

from game.lab.advice import Advice
from game.ui.screens.editor import balance_scene
from tests.cli.test_answers import LEVEL


@pytest.fixture
def d(open_editor, tmp_path, monkeypatch):
    monkeypatch.setattr(balance_scene, "BATTLES", 4)
    monkeypatch.setattr(Advice, "__init__", partialmethod(Advice.__init__, kinds=["weapon"], battles=20, candidates=4))
    (path := tmp_path / "yard.toml").write_text(LEVEL, encoding="utf-8")
    return open_editor(path)


def test_a_click_makes_the_advised_change_and_undo_takes_it_back(d):
    before = d.level
    d.click("Balance")
    d.until(lambda: d.scene.search.complete)
    d.step()
    search, advised = d.scene.search, d.scene.suggestions[0].change.level
    assert d.audit() == []
    d.click("advice 1")
    assert d.scene is d.editor and d.level == advised != before
    d.press("ctrl+z")
    assert d.level == before
    d.click("Balance")
    assert d.scene.search is search and d.scene.suggestions[0].change.level == advised


def test_advice_goes_on_where_it_was_left(d):
    d.click("Balance")
    search = d.scene.search
    d.click("Help blue")
    assert d.scene.search is not search and not search.complete
    d.click("Versions")
    d.click("Advice")
    d.click("Help red")
    d.until(lambda: search.complete)


def test_a_pinned_version_is_compared_and_gone_back_to(d):
    before = d.level
    d.click("Balance")
    d.click("Versions")
    d.click("Pin this version")
    d.press("escape")
    d.click_tile((2, 2))
    assert d.level != before
    d.click("Balance")
    d.click("Versions")
    d.until(lambda: d.scene.search.complete)
    assert [trial.tally.battles for trial in d.scene.search.trials] == [4, 4]
    assert d.scene.search.differing_tiles(d.scene.search.trials[1]) == [(2, 2)]
    assert d.sees("against now") and d.audit() == []
    d.click("take Version 1")
    assert d.level == before
