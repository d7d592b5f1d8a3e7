"""Both players choosing at once, unseen."""

from game.modes.duel.secret_input import SecretInput
from game.rules.level import SIDES


def test_a_later_choice_replaces_an_earlier_one_and_restarts_the_countdown():
    entry = SecretInput(SIDES, 2, delay=1)
    for side, key in (("red", 1), ("blue", 7), ("red", 2), ("blue", 8)):
        entry.update(5)
        assert entry.revealed() is None
        entry.press(side, key)
    entry.update(0.9)
    entry.press("red", 3)
    entry.update(5)
    entry.press("red", 4)
    entry.update(0.9)
    assert entry.revealed() is None
    entry.update(0.2)
    assert entry.revealed() == {"red": [3, 4], "blue": [7, 8]}
