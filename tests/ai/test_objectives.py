from game.ai.assignments import priority
from game.battle import Battle
from game.rules.level import Door, Objective
from game.rules.winning import objectives_met
from tests.ai.scenarios import VETERAN_AND_MASTER, at_contact, last_view, rounds
from tests.drawn import drawn

FIELD = """
    .........................
    ......a.................1
    ......b..................
"""
HOLD = {"b1": "hold"}


def hold(side, tile, **keys):
    return Objective(side, "hold", goal=(tile,), **keys)


def field(*objectives):
    return drawn(FIELD, stances=HOLD, round_limit=12).with_objectives(*objectives)


def met(who, level):
    return objectives_met(level, last_view(who, level).state)


@VETERAN_AND_MASTER
def test_he_plays_for_the_quickest_of_his_objectives_whichever_is_first(who):
    far, near = hold("red", (20, 0), rounds=3), Objective("red", "escape", goal=((0, 1),))
    assert met(who, field(far, near)) == met(who, field(near, far)) == [near]


@VETERAN_AND_MASTER
def test_a_barred_door_counts_against_the_objective_behind_it(who):
    behind, clear = hold("red", (0, 0)), hold("red", (12, 0))
    level = drawn(".+.a.........#1", doors=(Door((1, 0), "blue", 30),)).with_objectives(behind, clear)
    assert met(who, level) == [clear]


@VETERAN_AND_MASTER
def test_he_turns_to_another_objective_when_one_is_out_of_reach(who):
    too_long, other = hold("red", (6, 0), rounds=5), hold("red", (20, 0), rounds=1)
    level = drawn(FIELD, stances=HOLD, round_limit=4).with_objectives(too_long, other)
    assert met(who, level) == [other]


@VETERAN_AND_MASTER
def test_one_takes_the_goal_while_another_stops_the_foes_count(who):
    level = field(hold("blue", (12, 2), rounds=3), hold("red", (0, 0), rounds=5))
    assert {man.at for man in last_view(who, level).band("red")} == {(12, 2), (0, 0)}


@VETERAN_AND_MASTER
def test_a_bonus_is_taken_only_when_it_is_cheap(who):
    near, far = hold("red", (9, 0), rounds=1, bonus=True), hold("red", (0, 0), rounds=1, bonus=True)
    assert met(who, field(near)) == [near]
    assert met(who, field(far)) == []


@VETERAN_AND_MASTER
def test_he_goes_on_to_the_fight_once_he_has_the_bonus(who):
    level = field(hold("red", (9, 0), rounds=1, bonus=True))
    assert all(man.at[0] > 9 for man in at_contact(who, level).band("red"))


@VETERAN_AND_MASTER
def test_nobody_is_sent_to_stop_the_foes_bonus(who):
    first = next(rounds(who, field(hold("blue", (0, 0), bonus=True))))
    assert all(man.at[0] > 6 for man in first.band("red"))


def test_the_target_of_a_bonus_counts_for_less_than_one_whose_fall_wins():
    slay = [Objective("red", "slay", target="b1", bonus=True), Objective("red", "slay", target="b2")]
    view = Battle(drawn("a....1.2.3").with_objectives(*slay)).view
    bonus, wins, other = (priority(view, foe) for foe in view.band("blue"))
    assert wins > bonus > other


def test_defenders_are_not_drawn_down_one_tunnel_while_the_foe_escapes_by_the_other():
    level = drawn(
        """
        ......#########.....
        ....a.,,,,,####.....
        ......####,####..1..
        ......####,,,,,.....
        ...b..#########..2..
        ......#########.....
        ......#########.....
        ......,,,,,,,,,.....
        """,
        defender="red",
        round_limit=20,
    ).with_objectives(Objective("blue", "escape", goal=tuple((0, y) for y in range(8))))
    # Against the planner's own attack. A rehearsed feint does draw them off.
    assert any(view.state.engagements for view in rounds("veteran", level, "veteran", rehearses=False))
