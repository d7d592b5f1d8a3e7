import pytest

from game.ui.shell.jobs import Answers


@pytest.fixture(autouse=True)
def wanted_jobs(monkeypatch):
    """Only the calls that a test adds to this set are computed: odds and trials are most of these screens' work."""
    wanted, get = set(), Answers.get
    monkeypatch.setattr(
        Answers, "get", lambda self, call, *args, **keys: get(self, call, *args, **keys) if call in wanted else None
    )
    return wanted
