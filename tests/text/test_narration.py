"""Rounds are told one exchange at a time, and nothing is left out."""

from collections import Counter

from game.rules.events import Fell, Foiled, Shaken, Stepped, Wounded
from game.rules.events import Tested as Rolled
from game.rules.orders import Action, Order
from game.text.names import names_of
from game.text.narration import beats_of
from game.text.summary import falls_summary, round_summary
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
        "b1 Strikes and hits r2 three times for 8.",
        "r1 Strikes and hits b1 three times for 8. b1 falls.",
    ]


def test_when_fighters_fell_each_other_in_a_ring_the_first_fall_waits_and_names_its_cause():
    kits = dict.fromkeys(READY, kit("short-sword", health=1))
    fight = battle("a1\n2b", speed=READY, test=dict.fromkeys(READY, 6), kits=kits)
    red = {"r1": Order(Action.STRIKE, "b1"), "r2": Order(Action.STRIKE, "b2")}
    texts = told(fight, red, {"b1": Order(Action.STRIKE, "r2"), "b2": Order(Action.STRIKE, "r1")})
    assert "falls" not in texts[0] and sum("falls" in text for text in texts) == 4
    assert "b1 falls to r1's blow." in texts


def test_in_random_battles_no_effect_is_told_before_its_cause():
    seen = Counter()
    for level, rounds in random_battles(120):
        names = names_of(level)
        for fought in rounds:
            down, wounded = set(), set()
            for beat in beats_of(level, fought):
                wounds = only(beat.events, Wounded)
                wounded |= {(wound.by, wound.fighter) for wound in wounds if not wound.health}
                assert not down & {each.by for each in wounds + only(beat.events, Shaken)}
                for foiled in only(beat.events, Foiled):
                    if foiled.cause == "fallen" and beat.test:
                        seen["too late"] += 1
                        assert down & set(beat.fighters)
                        assert foiled.fighter in down or f"{names[foiled.foe]} is already down" in beat.text
                for fell in only(beat.events, Fell):
                    seen["falls"] += 1
                    assert fell.pit or (fell.by, fell.fighter) in wounded
                    assert beat.test.winner == fell.by if beat.test else names[fell.by] in beat.text
                    down.add(fell.fighter)
            if down:
                lead = falls_summary(fought, names)
                assert round_summary(fought, names).startswith(lead) and all(names[id_] in lead for id_ in down)
    assert seen["too late"] > 3 and seen["falls"] > 50
