"""Racing changes."""

from dataclasses import replace
from itertools import islice

from game.lab.batch import Batch
from game.lab.changes import single_changes
from game.lab.race import Race, promise
from game.lab.triviality import Triviality
from tests.lab.sample import LEVEL


def test_a_large_field_borrows_the_opening_and_the_last_heats_rehearse_their_own():
    batch = Batch(replace(LEVEL, round_limit=3), "recruit", "recruit")
    tally = batch.fight(range(1, 4))
    race = Race(batch, Triviality(batch.level, tally), lambda trial, base: promise(trial, base, "red"))
    list(race.enter(islice(single_changes(batch.level, tally, ("weapon",), ("red", "blue")), 40), 40))
    models = []
    for runner in race.run(range(1, 18)):
        models.append({each.opens_like for each in runner.batches})
        runner.run()
    assert models[0] == {batch.level} and models[-1] == {None}
    assert all(each.batch.opens_like is None for each in race.entrants)
