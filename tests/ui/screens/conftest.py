"""A frame's budgets for painting count readings of the clock, so that no screen test depends on the machine's load."""

from itertools import count

import pytest

_BUDGETED = (
    *("board.sprite_cache", "board.scenery", "board.chunks"),
    *("screens.battle.threat_overlay", "widgets.cached_regions"),
)
_TICK = 0.0003  # seconds


@pytest.fixture(autouse=True)
def _counted_time(monkeypatch):
    clock = count(0, _TICK).__next__
    for module in _BUDGETED:
        monkeypatch.setattr(f"game.ui.{module}.thread_time", clock)
    monkeypatch.setattr("game.ui.board.view.perf_counter", lambda: 0.0)
