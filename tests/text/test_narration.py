"""Rounds are told one exchange at a time, and nothing is left out."""

from collections import Counter

from game.rules.events import Fell, Foiled, Stepped, Wounded
from game.rules.events import Tested as Rolled
from game.rules.orders import Action, Order
from game.text.narration import beats_of
from tests.drawn import battle, kit, only
from tests.positions import random_battles

READY = dict.fromkeys(("r1", "r2", "b1", "b2"), 12)


def told(fight, red, blue):
    return [beat.text for beat in beats_of(fight.view.level, fight.fight(red, blue))]


def test_beats_hold_every_event_and_end_on_the_rounds_board():
    for level, rounds in random_battles(60):
        for fought in rounds:
            beats = beats_of(level, fought)
            assert Counter(event for beat in beats for event in beat.events) == Counter(fought.events)
            assert sum(beat.test is not None for beat in beats) == len(only(fought.events, Rolled))
            board = {man.id: (man.at, man.health) for man in fought.before.fighters}
            for beat in beats:
                assert beat.text.endswith(".") and beat.text[0].isupper()
                if beat.test and not only(beat.events, Foiled):
                    assert set(beat.fighters) <= set(board) or not only(beat.events, Wounded)
                for event in beat.events:
                    if isinstance(event, Stepped):
                        assert board[event.fighter][0] == event.start
                        board[event.fighter] = event.end, board[event.fighter][1]
                    elif isinstance(event, Wounded):
                        board[event.fighter] = board[event.fighter][0], event.health
                    elif isinstance(event, Fell):
                        del board[event.fighter]
            assert board == {man.id: (man.at, man.health) for man in fought.after.fighters}


def test_a_blow_and_a_bloodless_exchange_each_get_a_sentence():
    strike, set_up = {"r1": Order(Action.STRIKE, "b1")}, {"b1": Order(Action.SET_UP, "r1")}
    assert told(battle("a1", speed=READY, test={"r1": 12}), strike, set_up) == ["r1 Strikes and hits b1 twice for 6."]
    assert told(battle("a1", speed=READY, test={"b1": 11}), strike, set_up) == [
        "b1 Sets up, turns r1's blow and ripostes twice for 6. b1 has an edge next round."
    ]
    assert told(
        battle("a.1", test={"r1": 12}, speed={"r1": 1}),
        {"r1": Order(Action.FEND, "b1")},
        {"b1": Order(Action.CLOSE, "r1")},
    ) == ["r1 Fends and stops b1 short, off balance."]
    assert told(battle("a1", speed=READY, test={"b1": 6}), strike, set_up) == [
        "b1 Sets up and turns r1's blow. b1 has an edge next round."
    ]
    assert told(battle("a1", speed=READY), strike, {"b1": Order(Action.STRIKE, "r1")}) == [
        "r1 Strikes and so does b1: a tie."
    ]
    assert told(battle("a.......1"), {}, {}) == ["Both sides wait."]


def test_a_fighter_falls_only_after_his_own_blow():
    fight = battle("a1b", speed=READY, test={"r1": 12, "b1": 6, "r2": 1}, kits={"b1": kit("short-sword", health=1)})
    assert told(fight, {"r1": Order(Action.STRIKE, "b1")}, {"b1": Order(Action.STRIKE, "r2")})[:2] == [
        "r1 Strikes and hits b1 three times for 8.",
        "b1 Strikes and hits r2 three times for 8. b1 falls.",
    ]
