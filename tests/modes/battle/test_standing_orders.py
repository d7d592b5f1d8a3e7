"""Plans that hold: posts, waypoints, ways round, relief and undo. Each is fought by the engine."""

from game.modes.battle.plan import Change
from game.modes.battle.session import Session
from game.modes.battle.threats import foes_met_at, threat_of
from game.rules.orders import WAIT, Action, Order
from tests.drawn import LoadedDice, battle, drawn

DOOR = """
    ...#.......#.
    b..a.......#1
    ...#.......#.
"""


def session_of(picture, speed=None, test=None, **level):
    return Session(drawn(picture, **level), seed=1, dice=LoadedDice(speed, test))


def fight(session, plan=None, blue=None):
    session.fight(plan or session.plan("red"), blue or {})
    return {id_: man.at for id_, man in session.view.fighters.items()}


def test_a_man_on_hold_takes_no_step_even_in_a_fight_until_he_is_sent():
    session = session_of("a.......1", red="dagger", blue="halberd")
    plan = session.plan("red")
    plan.hold("r1")
    fight(session, plan, {"b1": Order(Action.MARCH, "r1")})
    for _ in range(3):
        plan = session.plan("red")
        assert plan.orders["r1"] == Order(Action.SET_UP, "b1") and fight(session, plan)["r1"] == (0, 0)
    plan = session.plan("red")
    plan.give("r1", Order(Action.CLOSE, "b1"))
    assert plan.posts == {}


def test_a_post_is_kept_in_the_save():
    session = Session(drawn("a...........1"), seed=1)
    plan = session.plan("red")
    plan.hold("r1")
    fight(session, plan)
    resumed = Session.resume(session.save()).plan("red")
    assert resumed.posts == {"r1": (0, 0)} and resumed.orders["r1"] == WAIT


def test_a_posted_friend_lets_a_marcher_through_and_goes_back():
    session = session_of(DOOR)
    plan = session.plan("red")
    plan.hold("r1")
    plan.send(["r2"], (6, 1))
    assert plan.orders["r1"] == WAIT and fight(session, plan)["r2"][0] > 3
    assert fight(session) == {"r1": (3, 1), "r2": (6, 1), "b1": (12, 1)}


def test_a_blocked_marcher_takes_another_way():
    session = session_of("...#........\nb..a1.......\n...#........\n...#........\n............\n...........2")
    plan = session.plan("red")
    plan.give("r2", Order(Action.MARCH, path=((1, 1), (2, 1), (3, 1), (4, 1), (5, 2))))
    assert (3, 4) in plan.final_orders["r2"].path and plan.final_orders["r2"].path[-1] == (5, 2)


def test_waypoints_are_passed_in_turn_over_several_rounds():
    session = session_of("a.......#.\n........#1\n........#.\n........#.")
    plan = session.plan("red")
    for tile in ((7, 0), (7, 3), (0, 0)):
        plan.send(["r1"], tile, onward=True)
    trodden = []
    for _ in range(4):
        trodden += plan.marches()["r1"].steps
        at = fight(session, plan)["r1"]
        plan = session.plan("red")
    assert trodden.index((7, 0)) < trodden.index((7, 3)) and at == (0, 0)


def test_waypoints_are_kept_in_the_save():
    session = Session(drawn("a.......#.\n........#1\n........#.\n........#."), seed=1)
    plan = session.plan("red")
    for tile in ((7, 0), (7, 3), (0, 0)):
        plan.send(["r1"], tile, onward=True)
    fight(session, plan)
    resumed = Session.resume(session.save()).plan("red")
    assert resumed.stops("r1") == ((7, 0), (7, 3), (0, 0)) and resumed.orders == session.plan("red").orders


def test_a_march_keeps_outside_enemy_reach_if_it_can():
    rows = ["." * 13] * 8
    session = session_of("\n".join(["a.....1......", *rows]), red="dagger", blue="broadsword")
    plan = session.plan("red")
    plan.send(["r1"], (12, 0))
    path = plan.orders["r1"].path
    assert path[-1] == (12, 0) and not any(foes_met_at(plan.view, "r1", tile) for tile in path)


def test_relief_swaps_the_front_man_whichever_of_the_two_is_asked():
    session = session_of("####\n.ba1\n####", test={"r1": 12, "b1": 1})
    plan = session.plan("red")
    assert plan.relief("r1") == plan.relief("r2") == ("r1", "r2")
    plan.relieve("r1", "r2")
    after = fight(session, plan)
    assert after["r2"] == (2, 1) and after["r1"][0] < 2
    assert session_of("####\nb.a1\n####").plan("red").relief("r1") is None


def test_undo_takes_back_one_step_at_a_time():
    plan = session_of(DOOR).plan("red")
    start = dict(plan.orders)
    with plan.undoable(Change("the move", ("r1",))):
        plan.hold("r1")
    with plan.undoable(Change("the move", ("r1",))):
        plan.send(["r1", "r2"], (6, 1))
    with plan.undoable(Change("the move", ("r1",))):
        plan.send(["r1"], (3, 0))  # a wall, so nothing changes
    plan.undo()
    assert plan.posts == {"r1": (3, 1)} and plan.final_orders["r1"] == WAIT
    plan.undo()
    assert (plan.orders, plan.chosen, plan.last_change) == (start, set(), None)


def test_a_threat_is_the_march_and_then_the_weapons_range():
    view = battle("a#" + "." * 12 + "1", blue="dagger").view
    move, threat = view.allowance("b1"), threat_of(view, "b1")
    assert threat.march == {(14 - steps, 0) for steps in range(move + 1)}
    assert threat.reach == {(13 - move, 0), (12 - move, 0)}  # a dagger attacks at 1 and 2 tiles
