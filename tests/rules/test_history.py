"""The public history: what it keeps of a round, and its bounds."""

from game.rules.history import CHOICES_KEPT, ROUNDS_KEPT, Choice
from game.rules.orders import WAIT, Action, Order
from tests.drawn import battle, fight


def test_it_keeps_each_order_and_how_the_pair_stood():
    fought = battle("a1....b", speed={"r1": 10, "b1": 1})
    strike, march = Order(Action.STRIKE, "b1"), Order(Action.MARCH, path=((5, 0),))
    fight(fought, r1=strike, r2=march, b1=Order(Action.SET_UP, "r1"))
    fight(fought)
    history = fought.view.state.history
    assert history.last_orders("r1") == [WAIT, strike] and history.last_orders("r2") == [WAIT, march]
    assert (history.last_target("r1"), history.last_target("r2")) == ("b1", None)
    assert history.choices == {
        "r1": (Choice(Action.STRIKE, "ready", "unready"),),
        "b1": (Choice(Action.SET_UP, "unready", "ready"),),
    }


def test_it_is_bounded_and_leaves_earlier_states_alone():
    fought = battle("a1", round_limit=60)
    start = fought.view.state
    for _ in range(CHOICES_KEPT + 5):
        fight(fought, r1=Order(Action.SET_UP, "b1"), b1=Order(Action.SET_UP, "r1"))
    history = fought.view.state.history
    assert (len(history.orders), len(history.choices["r1"])) == (ROUNDS_KEPT, CHOICES_KEPT)
    assert not start.history.orders and not start.history.choices
