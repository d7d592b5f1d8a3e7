"""The live panel and the checks give the lab's figures."""

from game.design.notes import design_notes
from game.design.warnings import design_warnings
from game.editor import live_simulation
from game.lab.batch import Batch
from game.ui.screens.battle.replay import ReplayScene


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


def test_the_checks_follow_each_edit(open_editor):
    d = open_editor()
    d.stroke((11, 3), (11, 4))
    d.click("Checks")
    d.wait_until_idle()
    said = [remark.text for remark in design_warnings(d.level) + design_notes(d.level)]
    assert design_warnings(d.level)
    assert [finding.text for finding in d.editor.live.findings] == said
    assert d.sees(said[0][:20])


def test_a_heat_map_gives_its_figures_for_the_tile_pointed_at(open_editor):
    d = open_editor()
    d.wait_until_idle()
    d.click("Falls")
    tally = d.editor.live.tally
    tile, falls = next(iter(tally.heat("red", falls=True).items()))
    d.move(d.pixel(tile))
    assert d.sees(f"Falls here in each battle: red {falls / tally.battles:.2f}") and d.audit() == []


def test_a_stand_in_fights_in_the_panel_but_is_no_foe_in_a_play_test(open_editor, gate, monkeypatch):
    monkeypatch.setattr(live_simulation, "BATTLES", 4)
    d = open_editor(gate)
    d.choose("blue ai", "Reader")
    d.wait_until_idle()
    assert d.editor.live.tally == Batch(d.level, "veteran", "reader").fight(range(1, 5))
    assert d.editor.live.opponent("blue") == "veteran"
