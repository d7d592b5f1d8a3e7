"""The sweep screen gives the lab's figures."""

import json

from game.design.templates import Design
from game.editor import sweep_setup
from game.files import levels
from game.lab.batch import Batch
from game.rules.kit import Kit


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
    runner = d.scene.sweep.runner
    d.until(lambda: runner.done)
    wide = Design("corridor", (Kit("rapier"),), blue, {"width": 3}).level()
    assert len(runner.tallies) == 6
    assert runner.tallies[-1] == Batch(wide).fight(range(1, 3))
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
