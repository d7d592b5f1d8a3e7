"""Small levels for the tests of edits."""

from dataclasses import replace

from game.rules.level import Door, Enters, LevelEvent, NewStance, Objective
from tests.drawn import drawn

PASSAGE = drawn(
    """
    #######
    a.b..1.
    #######
    """,
    objective=Objective("blue", "escape", ((1, 1),)),
)

_SIDE_PASSAGE = drawn(
    """
    ##########
    ####b#####
    ####+#####
    #1,,,,,,a,
    ##########
    """,
    floor=",",
    doors=(Door((4, 2), "red", 20),),
    events=(
        LevelEvent(enters=Enters("blue", ((5, 3), (6, 3))), message="Now!", arrive="ambush", open=((4, 2),)),
        LevelEvent(falls="r1", stance=NewStance("ambush", "hold")),
    ),
).with_objectives(Objective("blue", "escape", ((9, 3),)), Objective("blue", "slay", target="r1", bonus=True))
_BAIT, _LURKER, _FOE = _SIDE_PASSAGE.fighters
AMBUSH = replace(_SIDE_PASSAGE, fighters=(_BAIT, replace(_LURKER, group="ambush", route=((4, 3), (2, 3))), _FOE))


def places(level):
    return {id_: fighter.at for id_, fighter in level.roster.items()}
