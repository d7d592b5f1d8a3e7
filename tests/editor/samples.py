"""A small level for the tests of edits."""

from game.rules.level import Objective
from tests.drawn import drawn

PASSAGE = drawn(
    """
    #######
    a.b..1.
    #######
    """,
    objective=Objective("blue", "escape", ((1, 1),)),
)


def places(level):
    return {id_: fighter.at for id_, fighter in level.roster.items()}
