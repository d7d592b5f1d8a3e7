"""Running batches in slices, in any number of processes."""

from game.lab.runner import Runner
from game.workers import Workers
from tests.lab.sample import BATCH


def test_the_result_does_not_depend_on_how_it_is_shared_out(tally):
    assert BATCH.fight(range(25, 41)) + BATCH.fight(range(1, 25)) == tally
    assert Runner([BATCH], 40).run(1) == Runner([BATCH], 40).run(2) == [tally]


def test_a_runner_finishes_a_frame_at_a_time(tally):
    workers, runner, seen = Workers(0), Runner([BATCH, BATCH], 40), []
    while not runner.done:
        if runner.poll(workers, "live"):
            seen.append(runner.fought)
        workers.pump()
    assert seen[:2] == [1, 2] and runner.tallies == [tally, tally]
