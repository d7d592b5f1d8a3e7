"""When a measured rate settles whether a level is near enough."""

from collections import Counter

import pytest

from game.lab.search import Trial
from game.lab.stats import Ending, Tally
from game.lab.tuning import Goal


@pytest.mark.parametrize(
    ("wins", "battles", "settled"),
    [(240, 400, False), (480, 800, True), (690, 1200, False), (1160, 2000, False), (224, 400, False), (200, 400, True)],
)
def test_a_rate_is_settled_only_when_it_is_clearly_near_or_clearly_not(wins, battles, settled):
    tally = Tally(Counter({Ending("red", "rout", 5): wins, Ending("blue", "rout", 5): battles - wins}))
    assert Goal("red", 0.6).is_settled(Trial(None, tally)) == settled
