"""Dice compared with their expected values."""

from game.modes.battle.luck import Luck, Rolls, dice_verdict, favoured, luck_of, luck_percentile
from game.rules.orders import Action, Order
from tests.drawn import battle
from tests.positions import random_battles

READY = {"r1": 12, "b1": 12}


def test_one_exchange_by_hand():
    fight = battle("a1", speed=READY, test={"r1": 12, "b1": 2})
    rounds = [fight.fight({"r1": Order(Action.STRIKE, "b1")}, {"b1": Order(Action.STRIKE, "r1")})]
    red, blue = luck_of(fight.view.level, rounds).values()
    assert (red.tests.mean, red.tests.expected, red.won, red.expected_won, red.damage) == (12, 6.5, 1, 66 / 144, 8)
    assert red.expected_damage == blue.expected_damage == (4 * 30 + 6 * 21 + 8 * 15) / 144
    assert luck_percentile(blue, red) < 0.1 < 0.9 < luck_percentile(red, blue)


def test_over_many_battles_what_happens_is_what_was_expected():
    lucks = [luck for level, rounds in random_battles(60) for luck in luck_of(level, rounds).values()]
    assert 0.93 < sum(luck.won for luck in lucks) / sum(luck.expected_won for luck in lucks) < 1.07
    assert 0.85 < sum(luck.damage for luck in lucks) / sum(luck.expected_damage for luck in lucks) < 1.15


def test_high_dice_that_won_too_few_tests_are_not_called_lucky():
    high, low = Rolls(12, (9,) * 30), Rolls(12, (5,) * 30)
    luck = {"red": Luck(high, high, 14, 19, 60, 60), "blue": Luck(low, low, 19, 15, 60, 60)}
    assert favoured(luck) is None and dice_verdict(luck) == "Blue had the better of the luck in tests won."
    luck = {"red": Luck(high, high, 24, 19, 70, 60), "blue": Luck(low, low, 10, 15, 40, 60)}
    assert dice_verdict(luck) == "The dice were strongly for Red."


def test_even_dice_are_not_called_even_above_lopsided_damage():
    even = Rolls(12, (6, 7) * 20)
    luck = {"red": Luck(even, even, 29, 27.3, 129, 107), "blue": Luck(even, even, 17, 20.3, 46, 71)}
    assert dice_verdict(luck) == "Red had the better of the luck in damage."
    luck = {"red": Luck(even, even, 28, 27.3, 110, 107), "blue": Luck(even, even, 20, 20.3, 69, 71)}
    assert dice_verdict(luck) == "The dice were about even."
