"""The real `atbay` command, run in this process, in a folder of its own."""

import json
import sys
from typing import NamedTuple

import pytest

from game.cli import main
from tests.cli.arguments import NEW


class Ran(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def atbay(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(*args):
        monkeypatch.setattr(sys, "argv", ["atbay", *map(str, args)])
        with pytest.raises(SystemExit) as stop:
            main()
        return Ran(stop.value.code, *capsys.readouterr())

    return run


@pytest.fixture
def corridor(atbay):
    assert atbay(*NEW).code == 0
    return "c.toml"
