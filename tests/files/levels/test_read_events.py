"""Doors, events and several objectives in the level file."""

from dataclasses import replace

import pytest

from game.files import levels
from game.rules.level import Door, LevelEvent, NewStance, Objective
from tests.paths import FIXTURES

TEXT = (FIXTURES / "gate.toml").read_text(encoding="utf-8")
DRAFT = levels.parse(TEXT)


def test_every_key_is_read_and_written():
    level = DRAFT.faultless()
    troll = level.fighters[-1]
    assert (troll.kit.move, troll.figure, troll.size, troll.group) == (4, "troll", "large", "second wave")
    assert level.doors == (Door((4, 1), "red", 12),)
    assert level.events[1] == LevelEvent(opened=(4, 1), arrive="sleepers", stance=NewStance("sleepers", "advance"))
    assert [each.bonus for each in level.objectives] == [False, True]
    assert levels.parse(levels.text_of(level)).level == level


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("at = [4, 1]", "at = [3, 1]", "door 1, at: tile [3, 1] is floor, not a door: draw one on the map with + or /"),
        ("strength = 12", "strength = 0", "door 1, strength: strength must be from 1 to 999, not 0"),
        ("move = 4", "move = 40", "fighter 4, move: Move must be from 1 to 12, not 40"),
        ("move = 4", "arrives = 4", "fighter 4: the key 'arrives' belongs under [[events]]: give him group"),
        ("move = 4", "mass = 4", "fighter 4: there is no key 'mass'; the keys here are side, name,"),
        ('arrive = "second wave"', 'arrive = "secnd wave"', "group 'secnd wave'; the nearest is 'second wave'"),
        ("round = 3", 'falls = "Watt"', "event 1, falls: no fighter is named 'Watt'; the nearest is 'Wat'"),
        ("round = 3", "rund = 3", "event 1: there is no key 'rund'; the nearest is 'round'"),
        ("round = 3", "round = 0", "event 1, round: the round must be 1 or more, not 0"),
        ("shut = [[8, 1]]", "round = 2\nshut = [[8, 1]]", "an event has one condition, and this has round and enters"),
        ("shut = [[8, 1]]", "shut = [[2, 2]]", "event 3, shut: tile [2, 2] is a low barrier, not a door"),
        ('to = "advance"', 'to = "advnce"', "event 2, stance, to: must be advance,"),
        ("[[3, 1], [3, 2]]", "[[0, 0]]", "event 3, enters, tiles: nobody can stand on tile [0, 0]: it is a wall"),
        ('target = "Troll"', 'target = "Ogre"', "objective 2, target: no blue fighter is named 'Ogre'"),
        ("More of them", "!" * 400, "event 1, message: it has 414 characters, and the limit is 400"),
        ("#,=,#", "#,%,#", "map: unknown tile '%' at [2, 2] (the tiles are # O T . , ~ ^ + / =)"),
    ],
    ids=lambda value: value[:16],
)
def test_a_fault_has_its_line_and_cause_and_no_far_fetched_guess(old, new, message):
    (fault,) = levels.parse(TEXT.replace(old, new)).faults
    line = TEXT[: TEXT.index(old)].count("\n") + 1
    assert message in str(fault)
    assert fault.line == line - new.count("\n")  # the second condition is the line above
    assert ("nearest" in str(fault)) == ("nearest" in message or "advnce" in new)


def test_too_many_doors_or_events_are_refused():
    with pytest.raises(levels.LevelError, match="the level has 103 events, and the limit is 100"):
        levels.parse(TEXT + '[[events]]\nround = 1\nmessage = "x"\n' * 100)
    (fault,) = levels.parse(f"map = {['+' * 200] * 3}").faults
    assert fault.cause == "the level has 600 doors, and the limit is 400"


def test_an_edit_rewrites_only_what_changed():
    level = DRAFT.level
    events = (replace(level.events[1], message="Up!"), replace(level.events[0], round=5))
    level = replace(level, doors=(Door((4, 1), "red", 30), Door((8, 1), "blue")), events=events)
    level = level.with_objectives(level.objectives[1], Objective("blue", "escape", ((1, 1),)))
    text = levels.text_of(level, DRAFT)
    assert levels.parse(text).faultless() == level
    kept = "strength = 30  # two good blows", "# The help.\n[[events]]\nround = 5", "# The alarm.\n[[events]]\nopened"
    assert [each for each in (*kept, "[[objectives]]  # for the glory") if each not in text] == []
    assert "as it was typed" not in text


def test_a_second_objective_leaves_the_first_where_it_was_typed():
    draft = levels.draft(FIXTURES / "format-2/level.toml")
    level = draft.level.with_objectives(*draft.level.objectives, Objective("red", "hold", ((1, 1),), bonus=True))
    text = levels.text_of(level, draft)
    assert text.startswith(draft.text.rstrip()) and levels.parse(text).faultless() == level
