import os
import sys

import pytest

from game.files import levels
from game.files.levels import LevelError
from game.files.levels.source import decode_text
from tests.files.levels.samples import CLEAN, ENCODINGS, VARIANTS, edited


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.filterwarnings("ignore::game.errors.AtBayWarning")
def test_every_variant_of_a_file_gives_the_clean_level(tmp_path, variant):
    content = VARIANTS[variant]
    (tmp_path / "level.toml").write_bytes(content if isinstance(content, bytes) else content.encode())
    assert levels.load(tmp_path / "level.toml") == CLEAN


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (edited('"red"', "red"), "line 6: .*put text in quotes"),
        (edited("~\n'''", "~"), "line 8: .*never closed"),
        (edited("format = 1", "format = 3"), "format 3, from a newer version"),
        ("at = [08, 03]", "without a 0 before it"),
        ("at = [8, 3] // the gate", "a comment starts with #"),
        ("name = 'O'Brien'", "apostrophe in double quotes"),
        ("a = " + "[" * 50_000, "nested more than 16"),
        ("a." * 50_000 + "a = 1", "nested more than 16"),
        ("round_limit = " + "9" * 5000, "over 100 characters"),
        ("map = '''\n" + "." * 257 + "'''", "257×1 tiles, and the limit is 256×256"),
        ("[[fighters]]\n" * 201, "201 fighters, and the limit is 200"),
        ("#" * (2**20 + 1), "limit of 1 MB"),
        (bytes(range(256)), "not a text file"),
        ("", "map: is missing"),
        ("".join(f"key{number} = 1\n" for number in range(999)), "only the first 200"),
    ],
    ids=lambda text: repr(text[:12]),
)
def test_a_file_that_is_not_a_level_is_refused_with_its_cause(tmp_path, content, message):
    (tmp_path / "bad.toml").write_bytes(content if isinstance(content, bytes) else content.encode())
    with pytest.raises(LevelError, match=f"(?s)bad.toml.*{message}"):
        levels.load(tmp_path / "bad.toml")


@pytest.mark.skipif(sys.platform == "win32", reason="a named pipe in a folder is POSIX")
def test_a_pipe_is_refused_unread(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(LevelError, match="a pipe"):
        levels.load(tmp_path / "pipe")


def test_a_folder_or_an_impossible_name_is_refused(tmp_path):
    for path, message in ((tmp_path, "a folder"), ("a\0b", "no such file")):
        with pytest.raises(LevelError, match=message):
            levels.load(path)


@pytest.mark.parametrize("encoding", ["utf-8", *ENCODINGS])
@pytest.mark.parametrize("size", [1, 8, 60])
def test_a_map_full_of_punctuation_does_not_hide_the_encoding(encoding, size):
    rows = f"#{'.,~' * size}#\n" * size
    for name in ("Gate", "Château", "ÀÉÎÕÜ çñß", "£5 – “Tom’s”"):
        text = f"name = '{name}'\nmap = '''\n{rows}'''\n"
        assert decode_text(text.encode(encoding), "gate.toml") == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_rare_characters_are_not_taken_for_another_encoding(encoding):
    text = f"name = '{'滥疥崔耕' * 3}'\nbriefing = '{'Hold the gate until the bell. ' * 40}'\n"
    assert decode_text(text.encode(encoding), "gate.toml") == text


def test_a_declared_encoding_is_not_trusted():
    text = '<?xml version="1.0" encoding="windows-1252"?><map name="Château"/>'
    assert decode_text(text.encode(), "gate.tmx") == text
