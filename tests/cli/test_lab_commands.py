"""`new`, `check`, `sim` and `sweep`, as they are typed."""

import csv
import os
import signal
import subprocess
import sys
import time
from html.parser import HTMLParser
from json import loads
from pathlib import Path

import pytest

from game.files import levels, replays
from game.lab.runner import Runner
from game.paths import LEVELS
from game.workers import command_pool
from tests.drawn import drawn

QUICK = "--battles", 4, "--jobs", 1
NEW = "new", "corridor", "--width", 2, "--length", 8, "--red", "2 spear", "--blue", "3 short-sword", "--out", "c.toml"


@pytest.fixture
def corridor(atbay):
    assert atbay(*NEW).code == 0
    return "c.toml"


def test_new_replaces_a_file_only_when_forced(atbay, corridor):
    Path(corridor).write_text("mine")
    refused = atbay(*NEW)
    assert (refused.code, Path(corridor).read_text()) == (2, "mine") and "--force" in refused.err
    assert atbay(*NEW, "--force").code == 0
    assert len(levels.load(corridor).fighters) == 5


@pytest.mark.parametrize("what", [["doorway"], ["room", "--doors=2"], ["bridge", "--pit"], ["cellar", "--mirrored"]])
def test_new_prints_a_faultless_level(atbay, what):
    assert not levels.parse(atbay("new", *what).out).faults


def test_check_reports_every_file(atbay, corridor):
    Path("bad.toml").write_text(Path(corridor).read_text().replace("spear", "speer"))
    levels.save(Path("apart.toml"), drawn("a.#.1", defender="red"))
    ran = atbay("check", "bad.toml", corridor, "missing.toml", "apart.toml", "--json")
    bad, good, missing, apart = ran.json
    assert ran.code == 2 and "speer" in ran.err and "missing.toml" in ran.err
    assert (bad["ok"], len(bad["faults"]), missing["ok"]) == (False, 2, False)
    assert (good["ok"], good["warnings"]) == (True, []) and "widths 2 and 3" in good["notes"][0]
    assert apart["ground"] == ["OR#RO"] and "cannot meet" in apart["warnings"][0]
    shown = atbay("check", "apart.toml")
    assert shown.code == 0 and "OR#RO" in shown.out and "Warning: The sides cannot meet" in shown.out


def test_sim_gives_the_same_figures_in_every_form(atbay, corridor):
    data = atbay("sim", corridor, *QUICK, "--json", "--csv", "out/r.csv").json
    assert data["wins"]["red"] + data["wins"]["blue"] + data["draws"] == data["battles"] == 4
    assert data["red_interval"][0] <= data["wins"]["red"] / 4 <= data["red_interval"][1]
    assert len(data["defence_standing"]) == data["round_limit"] == 40
    (row,) = csv.DictReader(Path("out/r.csv").read_text().splitlines())
    assert (int(row["fighter_rounds"]), int(row["timeouts"])) == (data["fighter_rounds"], data["timeouts"])
    assert [float(row[f"red_stands_{round_}"]) for round_ in range(1, 41)] == data["defence_standing"]
    text = atbay("sim", corridor, *QUICK).out
    assert f"mean {data['mean_rounds']:.1f}" in text
    assert f"atbay play c.toml --red veteran --blue veteran --seed {data['typical_seeds']['blue']}" in text


@pytest.mark.parametrize(("flag", "red_band"), [("--swap", "3 short-sword"), ("--swap-commanders", "2 spear")])
def test_sim_swaps_what_it_says(atbay, corridor, flag, red_band):
    data = atbay("sim", corridor, *QUICK, "--blue", "recruit", flag, "--json", "--html", "r.html").json
    swapped = data["swapped"]
    assert (swapped["bands"]["red"], swapped["commanders"]["red"]) == (red_band, "recruit")
    assert data["both"]["wins"]["first_red"] == data["wins"]["red"] + swapped["wins"]["blue"]
    assert "Wins both ways" in atbay("sim", corridor, *QUICK, flag).out


def test_recorded_battles_verify_and_are_the_ones_counted(atbay, corridor):
    data = atbay("sim", corridor, *QUICK, "--seed", 2, "--record", "tapes", "--json").json
    tapes = [replays.read(path) for path in sorted(Path("tapes").iterdir())]
    assert [tape.seed for tape in tapes] == [2_000_001, 2_000_002, 2_000_003, 2_000_004]
    assert [replays.verify(tape) for tape in tapes] == [None] * 4
    assert sum(len(tape.rounds) for tape in tapes) == 4 * data["mean_rounds"]
    atbay("sim", corridor, *QUICK, "--seed", 2, "--record", "tapes", "--swap")
    assert len(os.listdir("tapes")) == 8


def test_a_sweep_of_a_new_file_is_that_of_its_template_and_agrees_with_sim(atbay, corridor):
    vary = "--vary", "width=1,2", "--vary", "red.weapon=spear,dagger", *QUICK
    cells = atbay("sweep", corridor, *vary, "--json", "--html", "s.html").json["cells"]
    bands = "--red", "2 spear", "--blue", "3 short-sword", "--red", "veteran"
    assert cells == atbay("sweep", "corridor", *bands, *vary, "--json").json["cells"]
    assert cells[2].pop("values") == {"width": 2, "red.weapon": "spear"}
    assert cells[2].items() <= atbay("sim", corridor, *QUICK, "--json").json.items()
    assert "width \\ red.weapon" in atbay("sweep", corridor, *vary).out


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
    assert {row["level"] for row in csv.DictReader(Path("r.csv").read_text().splitlines())} == {f"'{name}"}


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("sim c.toml --red human", "--red: 'human' is not one of recruit"),
        ("sim c.toml --battles 0", "--battles"),
        ("sim c.toml --jobs 0", "--jobs"),
        ("sim c.toml --html c.toml", "the level itself"),
        ("sim c.toml --html x --csv x", "the file of --csv"),
        ("sim c.toml --csv --json", "name of a file"),
        ("sim c.toml --html other.toml", "the name of a level"),
        ("sim c.toml --record --json", "name of a folder"),
        ("new field --out --force", "name of a file"),
        ("odds --matrix dagger --csv m.csv", "--out m.csv"),
        ("sim c.toml --html .", "is a folder"),
        ("sim c.toml --csv c.toml/r.csv", "a file, not a folder"),
        (f"sim c.toml --csv {'n' * 300}", "too long"),
        ("sim c.toml --record c.toml", "a file, not a folder"),
        ("sweep c.toml", "--vary width=1..3"),
        ("sweep c.toml --vary red.weapon=speer", "nearest is 'spear'"),
        ("sweep c.toml --vary width=1,2 --blue vetran", "--blue: 'vetran' is not one of"),
        ("sweep postern --vary width=1,2", "only a template"),
        ("sweep bridge --doors 2 --vary width=1,2", "has no doors"),
        ("new wood --round-limit 10001", "from 1 to 10,000"),
        ("new coridor", "nearest is 'corridor'"),
        ("new corridor --width 99", "from 1 to 64"),
        ("new room --red speer --blue 0", "--blue: '0'"),
    ],
)
def test_bad_input_is_refused_before_any_battle(atbay, corridor, monkeypatch, typed, cause):
    monkeypatch.delattr(Runner, "run")
    ran = atbay(*typed.split())
    assert (ran.code, ran.out) == (2, "") and cause in ran.err


@pytest.mark.parametrize(
    ("typed", "causes"),
    [
        ("sim nowhere --red bob --blue al --csv . --record new/r", ["nowhere", "'bob'", "'al'", "is a folder"]),
        ("sweep c.toml --red vetran --blue sper --vary wdth=1 --html new/r.html", ["'vetran'", "'sper'", "'wdth'"]),
        ("new coridor --red sper --out c.toml", ["'coridor'", "'sper'", "--force"]),
        ("odds pike pike --ground x --speed-die 7 --health a", ["--ground", "--speed-die", "--health"]),
        ("odds pike pike --health 0 --armour 9", ["--health", "--armour"]),
        ("odds dager halbert", ["'dager'", "'halbert'"]),
        ("odds --matrix dager pik --out c.toml/m.csv", ["not a folder", "'dager'", "'pik'"]),
        ("duel dager halbert", ["'dager'", "'halbert'"]),
        ("render nowhere --out .", ["nowhere", "is a folder"]),
        ("import nowhere.tmx --out c.toml", ["nowhere.tmx", "--force"]),
    ],
)
def test_every_faulty_flag_is_named_at_once_and_nothing_is_made(atbay, corridor, typed, causes):
    before = sorted(Path().iterdir())
    ran = atbay(*typed.split())
    assert ran.code == 2 and sorted(Path().iterdir()) == before
    assert all(cause in line for cause, line in zip(causes, ran.err.splitlines(), strict=True))


def test_a_map_with_no_fighters_yet_shows_its_ground_and_is_drawn_but_not_fought(atbay):
    Path("d.toml").write_text("map = [',,,', '#~#']")
    checked = atbay("check", "d.toml", "--json")
    assert (checked.code, checked.json[0]["ok"], checked.json[0]["ground"]) == (2, False, ["RRR", "###"])
    assert "RRR" in atbay("check", "d.toml").out
    assert atbay("render", "d.toml", "--out", "d.png").code == 0 and Path("d.png").read_bytes().startswith(b"\x89PNG")
    assert atbay("sim", "d.toml").code == 2


def test_no_shipped_level_warns(atbay):
    ran = atbay("check", *LEVELS.rglob("*.toml"), "--json")
    assert ran.code == 0 and len(ran.json) >= 25
    assert {each["file"]: each["warnings"] for each in ran.json if each["warnings"]} == {}


def test_bands_and_values_are_read_as_people_write_them(atbay):
    varied = ("--vary", "blue.weapon=mace, 2H,falcion", "--vary", "red.armor=1")
    ran = atbay("sweep", "corridor", "--red", "2 short swords+shields", *varied, "--battles=1", "--jobs=1", "--json")
    assert [axis["values"] for axis in ran.json["axes"]] == [["great-mace", "falchion"], [1]]
    assert ran.json["cells"][0]["bands"]["red"] == "2 short-sword+shield"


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


def test_a_worker_that_dies_gives_a_message(atbay, corridor, monkeypatch):
    def die(*_):
        with command_pool(1) as pool:
            pool.submit(os._exit, 1).result()

    monkeypatch.setattr(Runner, "run", die)
    ran = atbay("sim", corridor)
    assert ran.code == 2 and "a worker process was ended" in ran.err


def test_a_sweep_stopped_before_some_cells_began_still_reports(atbay, corridor, monkeypatch):
    run = Runner.run
    monkeypatch.setattr(Runner, "run", lambda trial, *_: run(trial, 1, lambda _: signal.raise_signal(signal.SIGINT)))
    ran = atbay("sweep", corridor, "--vary", "width=1..3", "--html", "s.html", "--csv", "s.csv")
    assert ran.code == 130 and "stopped after 1 of 300 battles" in ran.out
    assert [row["battles"] for row in csv.DictReader(Path("s.csv").read_text().splitlines())] == ["1", "0", "0"]
    assert "No battle was finished" in Path("s.html").read_text(encoding="utf-8")


@pytest.mark.skipif(sys.platform != "linux", reason="finds the workers in /proc")
def test_ctrl_c_prints_what_is_done_and_leaves_no_workers(corridor):
    command = [sys.executable, "-m", "game", "sim", corridor, "--battles=1000000", "--jobs=2", "--json", "--record=r"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, start_new_session=True) as sim:
        try:
            while sim.poll() is None and len(list(Path().glob(f"r/*{replays.SUFFIX}"))) < 12:
                time.sleep(0.05)
            children = Path(f"/proc/{sim.pid}/task/{sim.pid}/children").read_text().split()
            workers = [pid for pid in children if b"resource_tracker" not in Path(f"/proc/{pid}/cmdline").read_bytes()]
            os.killpg(sim.pid, signal.SIGINT)  # as a terminal does
            out, err = sim.communicate(timeout=60)
        finally:
            sim.kill()
    data = loads(out)
    assert (sim.returncode, data["complete"]) == (130, False) and data["battles"] > 0
    assert b"Traceback" not in err and b"leaked" not in err
    assert len(workers) == 2 and not any(Path(f"/proc/{pid}").exists() for pid in workers)
