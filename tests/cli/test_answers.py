"""`compare`, `advise` and `tune`."""

import signal
import sys
from pathlib import Path

import pytest

from game.files import levels
from game.lab import runner
from game.lab.advice import Advice
from game.lab.batch import Batch
from game.workers import Workers

LEVEL = """format = 2
name = "A <b>yard</b>"
# the designer's note
map = '''
######
#,,,,#
#,,,,#
######
'''

[[fighters]]
side = "red"
at = [1, 1]
weapon = "halberd"  # for now
health = 6

[[fighters]]
side = "blue"
at = [4, 1]
weapon = "broadsword"
health = 6
"""
ADVISE = ("advise", "yard.toml", "--allow", "weapons", "--candidates", 5, "--battles", 20, "--json")
TUNE = ("tune", "yard.toml", "--candidates", 6, "--battles", 20, "--jobs", 1)


@pytest.fixture(autouse=True)
def yard(atbay):
    Path("yard.toml").write_text(LEVEL, encoding="utf-8")


def test_compare_gives_sims_figures_and_their_paired_difference(atbay):
    Path("strong.toml").write_text(LEVEL.replace("health = 6", "health = 60", 1), encoding="utf-8")
    flags = ("--battles", 30, "--seed", 3, "--jobs", 1, "--json")
    first, same, strong = atbay("compare", "yard.toml", "yard", "strong.toml", *flags, "--html", "c.html").json[
        "levels"
    ]
    sim = atbay("sim", "strong.toml", *flags).json
    assert {key: strong[key] for key in sim} == sim | {"level": "strong.toml"}
    assert first["difference"] == same["difference"] == 0
    assert strong["difference"] == pytest.approx(strong["red_rate"] - first["red_rate"])
    assert 0 < strong["difference_interval"][0] < strong["difference"] < strong["difference_interval"][1]
    assert "more often in strong.toml" in Path("c.html").read_text(encoding="utf-8")


def test_advice_is_ranked_written_with_comments_and_the_same_for_any_jobs(atbay):
    changes = atbay(*ADVISE, "--jobs", 1, "--out", "tips", "--html", "a.html").json["changes"]
    assert changes[0]["what"].startswith("Arm red's") and changes[0]["confirmed"] and changes[0]["difference"] > 0
    text = Path(changes[0]["file"]).read_text(encoding="utf-8")
    assert "# the designer's note" in text and "# for now" in text and "halberd" not in text
    assert "A &lt;b&gt;yard" in Path("a.html").read_text(encoding="utf-8")
    again = atbay(*ADVISE, "--jobs", 2, "--out", "tips").json["changes"]
    assert again[0]["file"] != changes[0]["file"]
    assert [each | {"file": None} for each in again] == [each | {"file": None} for each in changes]


def test_a_search_polled_once_a_frame_ends_as_the_command_does(atbay):
    search, workers = Advice(Batch(levels.load("yard.toml")), "red", ["weapon"], (), 20, 5), Workers(0)
    while not search.complete:
        search.poll(workers, "advice")
        workers.pump()
    told = atbay(*ADVISE, "--jobs", 1).json
    assert search.fought == search.total == told["battles"]
    assert [each.difference.value for each in search.suggestions] == [each["difference"] for each in told["changes"]]


def test_tune_reaches_a_rate_with_one_change_or_none(atbay):
    ran = atbay(*TUNE, "--red-wins", "50%", "--within", 12, "--allow", "weapon", "--out", "even.toml", "--json")
    assert ran.code == 0 and ran.json["reached"] and len(ran.json["changes"]) == 1
    assert Batch(levels.load("even.toml"), seed=9).fight(range(1, 101)).rate("red") == pytest.approx(0.5, abs=0.2)
    assert "# for now" in Path("even.toml").read_text(encoding="utf-8")
    assert atbay(*TUNE, "--red-wins", 20, "--within", 40, "--json").json["changes"] == []


def test_tune_says_when_it_cannot(atbay):
    ran = atbay(*TUNE, "--red-wins", 95, "--allow", "door")
    assert ran.code == 1 and "95% could not be reached" in ran.out


def test_tune_arms_one_side_as_well_as_it_can(atbay):
    found = atbay(*TUNE, "--best", "red", "--most-changes", 1, "--json").json
    assert found["confirmed"] and found["red_rate"] > found["rate_before"] and "red's" in found["changes"][0]["what"]


@pytest.mark.parametrize("slices", [0, 9])
@pytest.mark.parametrize(
    "command", [("compare", "yard.toml", "yard.toml"), ADVISE, (*TUNE, "--red-wins", 60)], ids=lambda each: each[0]
)
def test_ctrl_c_gives_what_is_known_so_far(atbay, monkeypatch, command, slices):
    fight, left = runner.fight_slice, iter(range(slices, -1, -1))

    def interrupted(work):
        if not next(left):
            signal.raise_signal(signal.SIGINT)
        return fight(work._replace(numbers=work.numbers[:12]) if command[0] == "compare" else work)

    monkeypatch.setattr(runner, "fight_slice", interrupted)
    ran = atbay(*command, "--jobs", 1, "--json", "--html", "part.html")
    assert ran.code == 130 and not ran.json["complete"] and bool(ran.json["battles"]) == bool(slices)
    assert not any(each.get("confirmed") for each in ran.json.get("changes", ()))
    assert "stopped after" in Path("part.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("compare yard.toml", "from 2 to 100 levels"),
        ("advise yard.toml --side green", "--side: 'green'"),
        ("advise yard.toml --allow tile,moat", "--allow: 'moat'"),
        ("tune yard.toml", "give one of"),
        ("tune yard.toml --red-wins 0.6", "write 60"),
        ("tune yard.toml --red-wins nan", "from 0 to 100"),
        ("tune yard.toml --red-wins 60 --out yard.toml", "add --force"),
    ],
)
def test_bad_flags_are_named_before_any_battle(atbay, command, message):
    ran = atbay(*command.split())
    assert ran.code == 2 and message in ran.err and not ran.out


def test_a_cluster_needs_the_extra(atbay, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    ran = atbay(*ADVISE, "--cluster", "anywhere")
    assert ran.code == 2 and "atbay[cluster]" in ran.err


def test_a_local_cluster_gives_the_same_answer(atbay):
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(n_workers=2, threads_per_worker=2, host="127.0.0.1", dashboard_address=None) as local:
        assert atbay(*ADVISE, "--cluster", local.scheduler_address).json == atbay(*ADVISE, "--jobs", 1).json


def test_sim_gives_the_difficulty_for_each_stand_in(atbay):
    flags = ("yard.toml", "--battles", 4, "--jobs", 1)
    found = atbay("sim", *flags, "--json", "--html", "s.html").json["difficulty"]
    assert found == atbay("sim", *flags, "--json", "--difficulty").json["difficulty"]
    for who in ("autopilot", "reader"):
        assert found[who]["red_rate"] == atbay("sim", *flags, "--red", who, "--json").json["red_rate"]
    assert "as reader" in Path("s.html").read_text(encoding="utf-8")
