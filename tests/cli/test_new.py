"""`atbay new`."""

from pathlib import Path

import pytest

from game.files import levels
from tests.cli.arguments import NEW


def test_new_replaces_a_file_only_when_forced(atbay, corridor):
    Path(corridor).write_text("mine")
    refused = atbay(*NEW)
    assert (refused.code, Path(corridor).read_text()) == (2, "mine") and "--force" in refused.err
    assert atbay(*NEW, "--force").code == 0
    assert len(levels.load(corridor).fighters) == 5


@pytest.mark.parametrize(("flags", "edition"), [([], 2), (["--edition", "1"], 1)])
def test_new_writes_format_2_in_either_edition(atbay, flags, edition):
    text = atbay("new", "doorway", *flags).out
    assert text.startswith("format = 2") and levels.parse(text).level.rules.edition == edition


@pytest.mark.parametrize("what", [["doorway"], ["room", "--doors=2"], ["bridge", "--pit"], ["cellar", "--mirrored"]])
def test_new_prints_a_faultless_level(atbay, what):
    assert not levels.parse(atbay("new", *what).out).faults
