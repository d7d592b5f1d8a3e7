"""A level that is not Unicode is read as Windows-1252, and everything that opens it says so."""

from pathlib import Path

import pytest

from game.editor.checks import findings
from game.files import levels
from tests.cli.arguments import QUICK


@pytest.fixture
def garbled(corridor):
    Path(corridor).write_bytes("# Ворота\n".encode("cp1251") + Path(corridor).read_bytes())
    return corridor


@pytest.mark.parametrize(
    "command",
    [
        ("check",),
        ("check", "--json"),
        ("sim", *QUICK),
        ("sweep", "--vary=red.armour=0,1", *QUICK),
        ("render", "--out=a.png"),
        ("odds", "r1", "b1", "--health=2", "--level"),
    ],
)
def test_each_command_warns_once(atbay, garbled, command):
    ran = atbay(*command, garbled)
    assert ran.code == 0 and "Save it as UTF-8" in ran.out + ran.err
    assert ran.err.count("Windows-1252") == (0 if command[0] == "check" else 1)


def test_the_editor_lists_the_warning(garbled):
    draft = levels.draft(garbled)
    assert "(see line 1), so it was read as Windows-1252" in findings(draft.level, draft)[0].text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_unicode_gets_no_warning(corridor, encoding):
    Path(corridor).write_text("# Ворота é\n" + Path(corridor).read_text(encoding="utf-8"), encoding=encoding)
    assert levels.draft(corridor).encoding_warning == ""
