"""A small level and batch that the lab's tests share."""

from game.lab.batch import Batch
from tests.drawn import drawn

LEVEL = drawn("a....1\nb....2", red="spear", blue="broadsword+shield", defender="red", round_limit=9)
BATCH = Batch(LEVEL, "recruit", "recruit")
