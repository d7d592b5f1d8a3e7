"""The live panel, the checks and the sweep give what the lab gives."""

import json

from game.design.notes import design_notes
from game.design.templates import Design
from game.design.warnings import design_warnings
from game.editor import live_simulation, sweep_setup
from game.editor.live_simulation import LiveSimulation
from game.files import levels
from game.lab.batch import Batch
from game.rules.kit import Kit
from game.ui.screens.battle.replay import ReplayScene
from game.workers import Workers
from tests.drawn import drawn


def test_the_panel_settles_on_the_labs_figures_and_goes_quiet(open_editor, gate, monkeypatch):
    monkeypatch.setattr(live_simulation, "BATTLES", 20)
    d = open_editor(gate)
    d.choose("blue ai", "Recruit")
    d.wait_until_idle()
    tally = Batch(d.level, "veteran", "recruit").fight(range(1, 21))
    assert d.editor.live.tally == tally
    assert d.sees(f"{tally.rate('red'):.0%}")
    d.click("heat:Falls")
    d.click("whose heat:Blue")
    assert [mark.values for mark in d.editor.live_panel.heat_marks()] == [tally.heat("blue", falls=True)]
    d.move((0, 0))
    d.until(lambda: not d.ui.input.animating, seconds=10, dt=0.25)

    d.click("Level")
    d.retype("name", "Another name")
    assert d.editor.live.tally == tally
    d.click("red wins")
    d.until(lambda: isinstance(d.scene, ReplayScene))
    assert (d.scene.replay.result.winner, d.scene.replay.seed) == ("red", tally.typical("red"))


def test_an_edit_drops_the_battles_of_the_level_before_it(monkeypatch):
    monkeypatch.setattr(live_simulation, "BATTLES", 6)
    first, second = drawn("a..1"), drawn("ab....1", red="halberd")
    panel = LiveSimulation(workers := Workers(size=0))
    for level in (first, first, first, second):
        workers.pump()
        panel.follow(level, None)
    while panel.busy:
        workers.pump()
        panel.follow(second, None)
    assert panel.tally == Batch(second).fight(range(1, 7))


def test_the_checks_follow_each_edit(open_editor):
    d = open_editor()
    d.stroke((11, 3), (11, 4))
    d.click("Checks")
    d.wait_until_idle()
    said = [remark.text for remark in design_warnings(d.level) + design_notes(d.level)]
    assert design_warnings(d.level)
    assert [finding.text for finding in d.editor.live.findings] == said
    assert d.sees(said[0][:20])


def test_a_sweep_of_a_saved_template_varies_its_width_and_can_be_taken_back(open_editor, tmp_path, home, monkeypatch):
    monkeypatch.setattr(sweep_setup, "BATTLES", 2)
    red, blue = (Kit("spear"),), (Kit("mace"),) * 2
    levels.save(path := tmp_path / "pass.toml", Design("corridor", red, blue).level())
    d = open_editor(path)
    before = d.level
    d.click("Sweep")
    d.retype("columns values", "dager")
    d.wait(0.7)
    assert d.sees("the nearest is 'dagger'")
    d.retype("columns values", "dagger, rapier")
    d.wait(0.7)
    trial = d.scene.sweep.runner
    d.until(lambda: trial.done)
    wide = Design("corridor", (Kit("rapier"),), blue, {"width": 3}).level()
    assert len(trial.tallies) == 6
    assert trial.tallies[-1] == Batch(wide).fight(range(1, 3))
    assert d.audit() == []

    d.click("Save a report…")
    d.retype("file name", "widths.json")
    d.press("enter")
    assert json.loads((home / "reports" / "widths.json").read_text())["battles"] == 12
    d.click("cell 5")
    d.click("Edit this one")
    assert (d.scene, d.level) == (d.editor, wide)
    assert d.sees("corridor template")
    d.press("ctrl+z")
    assert d.level == before


def test_a_heat_map_gives_its_figures_for_the_tile_pointed_at(open_editor):
    d = open_editor()
    d.wait_until_idle()
    d.click("Falls")
    tally = d.editor.live.tally
    tile, falls = next(iter(tally.heat("red", falls=True).items()))
    d.move(d.pixel(tile))
    assert d.sees(f"Falls here in each battle: red {falls / tally.battles:.2f}") and d.audit() == []
