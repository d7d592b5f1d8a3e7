"""Doors, groups, events and objectives in the editor, through real events."""

from dataclasses import replace

import pygame
import pytest

from game.editor import autosave
from game.editor.subjects import DoorAt, EventAt
from game.files import levels
from game.rules.events import Announced, Arrived
from game.rules.level import Door, Enters, LevelEvent, NewStance, Objective
from game.ui.board import marks
from game.ui.screens.editor import keys
from tests.editor.samples import AMBUSH

MESSAGE = "Steel in the side passage!"


@pytest.fixture
def ambush(open_editor, tmp_path):
    levels.save(tmp_path / "ambush.toml", AMBUSH)
    d = open_editor(tmp_path / "ambush.toml")
    d.click("pause")
    return d


def shown(d, kind):
    return [mark for mark in d.editor.map_view.overlays(has_heat_map=False) if isinstance(mark, kind)]


def test_an_ambush_from_a_side_passage_is_built_saved_and_sprung(open_editor, home):
    d = open_editor()
    d.click("New")
    d.click("template Blank")
    d.press("f", "1")
    d.click_tile((0, 0))
    d.press("l", "5")
    d.stroke((1, 6), (18, 6))
    d.stroke((9, 2), (9, 5))
    d.click("terrain Shut door")
    d.click_tile((9, 5))
    d.press("w")
    d.stroke((3, 6), (4, 6))
    d.press("q")
    d.click_tile((16, 6))
    d.choose("stance", "Hold")
    d.stroke((9, 4), (9, 3))

    d.click("Level")
    d.click("defender:Red")

    d.click("Scene")
    d.click("Add an event")
    d.choose("when", "A side enters some tiles")
    assert d.sees("Mark the tiles that set it off")
    d.stroke((11, 5), (11, 6), (13, 6))  # the wall is left out
    d.click("mark arrive")
    d.stroke((9, 4), (9, 3))
    d.click("mark open")
    d.click_tile((9, 5))
    d.click("done marking")
    d.choose("stance group", "ambush")
    d.retype("message", MESSAGE)
    assert d.audit() == []
    d.click("Save")
    d.press("enter")

    built = levels.load(next((home / "levels").iterdir()))
    trigger = Enters("blue", ((11, 6), (12, 6), (13, 6)))
    advance = NewStance("ambush", "advance")
    assert built == d.level
    assert built.events == (
        LevelEvent(enters=trigger, message=MESSAGE, arrive="ambush", open=((9, 5),), stance=advance),
    )
    assert built.hidden == {"r2", "r3"}

    assert [set(mark.tiles) for mark in shown(d, marks.Tint)] == [set(trigger.tiles)]
    assert {mark.end for mark in shown(d, marks.Arrow)} == {(9, 4), (9, 5)}
    assert [mark.text for mark in shown(d, marks.Pill)] == ["ambush: hidden until event 1"]
    assert {id_ for id_, actor in d.editor.map_view.board.actors.by_id.items() if actor.late} == built.hidden
    d.wait_until_idle()
    assert d.editor.live.tally.battles == 1
    assert [each.text for each in d.editor.live.findings if each.kind != "note"] == []

    d.press(keys.PLAY["red"])
    session = d.scene.session

    def told(kind):
        return [event for round_ in session.rounds for event in round_.events if isinstance(event, kind)]

    d.until(lambda: d.press("space") or told(Announced), seconds=5)
    assert [each.message for each in told(Announced)] == [MESSAGE]
    assert {each.fighter for each in told(Arrived)} == built.hidden


def test_a_scene_is_made_with_keys_alone(open_editor, tmp_path):
    plain = replace(
        AMBUSH, events=(), doors=(), fighters=tuple(replace(f, group="", route=()) for f in AMBUSH.fighters)
    )
    levels.save(tmp_path / "plain.toml", plain)
    d = open_editor(tmp_path / "plain.toml")

    def at(x, y):
        across, down = x - d.editor.state.cursor[0], y - d.editor.state.cursor[1]
        d.press(*["right" if across > 0 else "left"] * abs(across), *["down" if down > 0 else "up"] * abs(down))

    at(4, 2)
    d.press(keys.BAR, keys.BAR)
    d.press(keys.ADD_EVENT, keys.MARK_GROUP)
    at(4, 1)
    d.press("space", "escape", keys.ADD_EVENT)
    while d.ui.input.focused != "when":
        d.press("tab")
    d.press("enter", "down", "enter")
    at(5, 3)
    d.press("space", "escape", keys.REORDER[0], keys.NEXT, keys.ROUTE)
    at(7, 3)
    d.press("space", "escape")
    assert d.level.doors == (Door((4, 2), "blue"),)
    assert d.level.events == (LevelEvent(enters=Enters("blue", ((5, 3),))), LevelEvent(round=3, arrive="help"))
    assert [(each.group, each.route) for each in d.level.fighters] == [("", ((7, 3),)), ("help", ()), ("", ())]
    d.press(keys.NEXT_SUBJECT, "delete")
    assert d.level.events == (LevelEvent(round=3, arrive="help"),)


def test_each_change_is_one_step_and_is_saved(ambush):
    d = ambush

    def doing(*steps):
        """A string is clicked, a tile is clicked on the map, and a pair of strings is chosen from a list."""
        for step in steps:
            if isinstance(step, str):
                d.click(step)
            else:
                d.choose(*step) if isinstance(step[0], str) else d.click_tile(step)

    event, door, group = ("Scene", "event 1"), ("Scene", "door [4, 2]"), ("Scene", "group ambush")
    first = AMBUSH.events[0]
    for steps, read, wanted in [
        ((*door, "barred by:Blue"), lambda now: now.doors, (Door((4, 2), "blue", 20),)),
        ((*door, "door strength:+"), lambda now: now.doors[0].strength, 21),
        ((*door, "door starts:Open"), lambda now: (now.map[2][4], now.doors), ("/", AMBUSH.doors)),
        ((*event, "enters side:Red"), lambda now: now.events[0].enters.side, "red"),
        ((*event, "mark enters", (5, 3)), lambda now: now.events[0].enters.tiles, ((6, 3),)),
        ((*event, "mark shut", (4, 2)), lambda now: now.events[0], replace(first, open=(), shut=((4, 2),))),
        ((*event, ("when", "A door is opened or broken")), lambda now: now.events[0].opened, (4, 2)),
        ((*event, ("arrive group", "Nobody")), lambda now: now.hidden, set()),
        ((*event, "Later"), lambda now: now.events, AMBUSH.events[::-1]),
        (("Scene", "event 2", "mark falls", (1, 3)), lambda now: now.events[1].falls, "b1"),
        (("Scene", "event 2", ("new stance", "Guard")), lambda now: now.events[1].stance.to, "guard"),
        ((*group, "mark members", (8, 3)), lambda now: now.fighters[0].group, "ambush"),
        ((*group, "Disband"), lambda now: now.events, (replace(first, arrive=""),)),
        ((*group, "remove group"), lambda now: len(now.fighters), 2),
        (((8, 3), ("group", "A new group")), lambda now: now.fighters[0].group, "group"),
        (("Scene", "Add a group", (8, 3)), lambda now: now.fighters[0].group, "group"),
        (((8, 3), "move:-"), lambda now: now.fighters[0].kit.move, 4),
        (((8, 3), ("figure", "Troll")), lambda now: now.fighters[0].figure, "troll"),
        (((8, 3), ("figure size", "Huge")), lambda now: now.fighters[0].size, "huge"),
        (("Level", "objective 2", "bonus"), lambda now: [each.bonus for each in now.objectives], [False, False]),
        (("Level", "objective 1", "objective:None"), lambda now: now.objectives, AMBUSH.objectives[1:]),
    ]:
        d.editor.state.choose(None)
        doing(*steps)
        assert read(d.level) == wanted, steps
        assert levels.parse(levels.text_of(d.level, d.editor.document.draft)).level == d.level, steps
        d.press("ctrl+z")
        assert d.level == AMBUSH, steps


def test_goal_tiles_go_to_the_chosen_objective(ambush):
    d = ambush
    d.click("Level")
    d.click("add objective")
    d.stroke((2, 3), (3, 3))
    d.click("objective side:Red")
    d.click("bonus")
    assert d.level.objectives == (*AMBUSH.objectives, Objective("red", "hold", ((2, 3), (3, 3)), bonus=True))
    d.click("objective 2")
    d.click("mark target")
    d.click_tile((4, 1))
    assert (d.level.objectives[1].target, d.editor.state.marking) == ("r2", None)
    assert d.audit() == []


def test_a_name_that_is_typed_through_anothers_keeps_its_events(ambush):
    d = ambush
    d.click_tile((8, 3))
    d.click("fighter name")
    d.press("end", "backspace", "backspace")
    assert d.sees("needs his name")
    for letter in "b1g":
        d.type(letter)
    assert (d.level.fighters[0].name, d.level.events[1].falls, d.level.objectives[1].target) == ("b1g",) * 3
    d.click("Scene")
    d.click("group ambush")
    d.click("group name")
    d.press("ctrl+a", "backspace")
    for letter in "dark men":
        d.type(letter)
    assert (d.level.events[0].arrive, d.level.events[1].stance.group, d.level.hidden) == (
        "dark men",
        "dark men",
        {"r2"},
    )


def test_a_waypoint_is_dragged_and_a_trigger_erased(ambush):
    d = ambush
    d.click_tile((4, 1))
    d.click("route")
    d.stroke((4, 3), (3, 3))
    assert d.level.fighters[1].route == ((3, 3), (2, 3))
    d.press("escape")
    d.click_tile((6, 3), button=3)
    assert d.level.events[0].enters.tiles == ((5, 3),)
    d.press("v")
    for tile, subject in (((5, 3), EventAt(0)), ((4, 2), DoorAt((4, 2)))):
        d.click_tile(tile)
        assert (d.editor.side_panel.tab, d.editor.state.subject) == ("Scene", subject)


def test_a_fault_in_an_event_lights_its_tile_and_leads_to_its_form(ambush):
    d = ambush
    d.press(keys.NEXT_SUBJECT)
    d.choose("when", "A door is opened or broken")
    d.press("escape", "escape")
    d.click_tile((4, 2))  # the brush walls the door up
    d.wait_until_idle()
    d.click("Checks")
    d.hover("fault 3")  # after the two waypoints that he can no longer reach
    assert d.sees("tile [4, 2] is a wall, not a door")
    assert d.editor.state.highlighted == ((4, 2),)
    d.click("fault 3")
    assert (d.editor.side_panel.tab, d.editor.state.subject) == ("Scene", EventAt(0))


def test_an_event_that_can_never_fire_is_a_warning_with_its_tiles(ambush):
    d = ambush
    d.press("5")
    d.click_tile((1, 1))
    d.press(keys.NEXT_SUBJECT)
    d.click("clear enters")
    d.press(keys.MARK)
    d.click_tile((1, 1))
    d.wait_until_idle()
    [warning] = [each for each in d.editor.live.findings if "can never fire" in each.text]
    assert (warning.kind, warning.tiles) == ("warning", ((1, 1),))


def test_undo_in_the_middle_of_marking_ends_it(ambush):
    d = ambush
    d.press(keys.ADD_EVENT, keys.MARK_GROUP)
    d.hold_button((8, 3))
    d.post(pygame.MOUSEBUTTONUP, pos=d.mouse, button=1)
    d.settle()
    d.press("ctrl+z", "ctrl+z")
    assert (d.level, d.editor.state.marking, d.editor.state.subject, d.editor.state.tool) == (
        AMBUSH,
        None,
        None,
        "Brush",
    )


def test_an_unfinished_event_is_autosaved(ambush):
    ambush.press(keys.ADD_EVENT)
    ambush.choose("when", "A side enters some tiles")
    ambush.wait(2.5)
    assert [entry.work.level for entry in autosave.listing()] == [ambush.level]
    assert ambush.level.events[2] == LevelEvent(enters=Enters("blue", ()))
