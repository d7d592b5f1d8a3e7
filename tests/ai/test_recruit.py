"""The recruit's four orders."""

import pytest

from game.rules.orders import Action, Order
from tests.ai.scenarios import orders
from tests.drawn import battle


@pytest.mark.parametrize(
    ("picture", "die", "order"),
    [
        ("1.......a......2", 6, Order(Action.MARCH, "b2")),
        ("a.1", 12, Order(Action.STRIKE, "b1")),
        ("a..1", 12, Order(Action.CLOSE, "b1")),
        ("a.1", 1, Order(Action.SET_UP, "b1")),
    ],
)
def test_the_recruit(picture, die, order):
    assert orders("recruit", battle(picture, blue="scimitar", speed={"r1": die}).view) == {"r1": order}
