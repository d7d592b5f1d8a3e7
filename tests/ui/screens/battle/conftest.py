import pytest

from game.ui.screens.battle import duel_odds


@pytest.fixture(autouse=True)
def no_duel_odds(monkeypatch):
    """Tests have no worker processes, and only one of them is about the solver's answer."""
    monkeypatch.setattr(duel_odds, "_DWELL", float("inf"))
