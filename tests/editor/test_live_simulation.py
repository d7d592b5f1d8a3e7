"""The background simulation follows the edits."""

from game.editor import live_simulation
from game.editor.live_simulation import LiveSimulation
from game.lab.batch import Batch
from game.workers import Workers
from tests.drawn import drawn


def test_an_edit_drops_the_battles_of_the_level_before_it(monkeypatch):
    monkeypatch.setattr(live_simulation, "BATTLES", 6)
    first, second = drawn("a..1"), drawn("ab....1", red="halberd")
    panel = LiveSimulation(workers := Workers(size=0))
    for level in (first, first, first, second):
        workers.pump()
        panel.update(level, None)
    while panel.busy:
        workers.pump()
        panel.update(second, None)
    assert panel.tally == Batch(second).fight(range(1, 7))
