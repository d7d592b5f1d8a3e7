import codecs
from types import SimpleNamespace

import pytest

from game.text.commands import plain_stand_in, quoted


@pytest.mark.parametrize(
    ("argument", "windows", "posix"),
    [
        ("gate.toml", "gate.toml", "gate.toml"),
        ("my gate.toml", '"my gate.toml"', "'my gate.toml'"),
        (r"C:\maps\gate.toml", r"C:\maps\gate.toml", r"'C:\maps\gate.toml'"),
        ("a&b\\", '"a&b\\\\"', "'a&b\\'"),
        ("roof=on,off", '"roof=on,off"', "roof=on,off"),
    ],
)
def test_an_argument_is_quoted_for_the_systems_shell(monkeypatch, argument, windows, posix):
    for platform, expected in (("win32", windows), ("linux", posix)):
        monkeypatch.setattr("game.text.commands.sys", SimpleNamespace(platform=platform))
        assert quoted(argument) == expected


def test_a_legacy_console_gets_plain_signs():
    codecs.register_error("plain", plain_stand_in)
    assert "−6, 3×4, 1–2… Åsa 槍".encode("ascii", "plain") == b"-6, 3x4, 1-2... Asa ?"
    assert "−6 Åsa".encode("cp1252", "plain").decode("cp1252") == "-6 Åsa"
