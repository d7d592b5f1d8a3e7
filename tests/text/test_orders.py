"""What an order is said to do, in each edition."""

import pytest

from game.rules.orders import Action, Order
from game.text.orders import effect
from tests.drawn import RULES, battle


@pytest.mark.parametrize(
    ("action", "die", "first", "second"),
    [
        (Action.STRIKE, 12, "for 5 each success level", "for 5, and 3 for each further level"),
        (Action.SET_UP, 12, "at +2 against Strike. If unhurt", "A clear win ripostes for 5"),
        (Action.SET_UP, 1, "at +2 against Strike. If unhurt", "+4 against Strike or Fend. If unhurt"),
        (Action.FEND, 1, "so it cannot hit", "gives Piers an edge of −3"),
        (Action.TRICK, 12, "+2 against Set up, otherwise −2", "+4 against Set up, otherwise −4"),
    ],
)
def test_the_effect_follows_the_edition(action, die, first, second):
    said = []
    for edition in (1, 2):
        view = battle("a.1", red="broadsword", speed={"r1": die}, rules=RULES.in_edition(edition)).view
        said.append(effect(view, "r1", Order(action, "b1"), {}, {"b1": "Piers"}))
    assert [(first in text, second in text) for text in said] == [(True, False), (False, True)]
    assert ("riposte" in said[1]) == (action is Action.SET_UP and die == 12)
