"""`atbay sim`."""

import csv
import os
from pathlib import Path

import pytest

from game.files import replays
from tests.cli.arguments import QUICK


def test_sim_gives_the_same_figures_in_every_form(atbay, corridor):
    data = atbay("sim", corridor, *QUICK, "--json", "--csv", "out/r.csv").json
    assert data["wins"]["red"] + data["wins"]["blue"] + data["draws"] == data["battles"] == 4
    assert data["red_interval"][0] <= data["wins"]["red"] / 4 <= data["red_interval"][1]
    assert len(data["defence_standing"]) == data["round_limit"] == 40
    (row,) = csv.DictReader(Path("out/r.csv").read_text(encoding="utf-8-sig").splitlines())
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
