"""What all commands share in their output: paths, pipes, encodings, and a level's text staying text."""

import csv
import os
import subprocess
import sys
from html.parser import HTMLParser
from pathlib import Path

import pytest

from tests.cli.arguments import QUICK


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.attributes, self.text = set(), [], ""
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.attributes += attrs

    def handle_data(self, data):
        self.text += data


@pytest.mark.parametrize("command", [["sim"], ["sweep", "--vary", "red.count=1,2"]])
def test_level_text_stays_text(atbay, command):
    name = '=1+1 [bold]</title><script>"x"</script>'
    Path("l.toml").write_text(
        f"name = '{name}'\nbriefing = \"<img src=x>\\u001b[2J\"\nmap = ',,#,.'\n"
        '[[fighters]]\nside = "red"\nat = [0, 0]\nweapon = "spear"\nname = "<b onclick=x>\\u001b[31m"\n'
        '[[fighters]]\nside = "blue"\nat = [4, 0]\nweapon = "pike"\n'
    )
    ran = atbay(*command, "l.toml", *QUICK, "--html", "r.html", "--csv", "r.csv")
    shown = ran.out + atbay("check", "l.toml").out
    assert ran.code == 0 and shown.count(name) == 2 and "<b onclick" in shown and "\x1b" not in shown
    page = Page(Path("r.html").read_text(encoding="utf-8"))
    assert name in page.text and "svg" in page.tags and not page.tags & {"script", "img", "b", "link"}
    assert all(value.startswith("#") for key, value in page.attributes if key in ("href", "src"))
    rows = csv.DictReader(Path("r.csv").read_text(encoding="utf-8-sig").splitlines())
    assert {row["level"] for row in rows} == {f"'{name}"}


def test_a_tilde_is_the_home_folder(atbay, monkeypatch, tmp_path):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path / "home"))
    assert atbay("new", "field", "--out=~/f.toml").code == 0 and (tmp_path / "home/f.toml").is_file()


def run_with_output(output, *args):
    env = os.environ | {"PYTHONUNBUFFERED": "", "PYTHONIOENCODING": "cp1252"}
    return subprocess.run([sys.executable, "-m", "game", *args], stdout=output, stderr=subprocess.PIPE, env=env)


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_output_that_cannot_be_taken_ends_plainly():
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as closed, open("/dev/full", "wb") as full:
        left, filled = (run_with_output(output, "--version") for output in (closed, full))
    assert (left.returncode, left.stderr) == (1, b"")
    assert (filled.returncode, filled.stderr) == (2, b"atbay: no space left on device\n")


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/fd")
def test_a_report_sent_to_an_open_log_is_added_to_it(atbay, corridor):
    with open("log", "a") as log:
        print("earlier", file=log, flush=True)
        atbay("sim", corridor, "--battles=1", "--csv", f"/dev/fd/{log.fileno()}")
    assert Path("log").read_text().startswith('earlier\n"level"')


def test_a_printed_level_is_utf_8_in_any_locale():
    assert 'name = "門"' in run_with_output(subprocess.PIPE, "new", "field", "--name=門").stdout.decode()
