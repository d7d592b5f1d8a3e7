"""Making a level in the editor, through real events."""

import pygame

from game.files import levels, saves
from game.rules.ground import Ground
from game.rules.kit import Kit
from game.rules.level import Fighter, Objective
from game.rules.skills import Skill
from game.ui.screens.battle.scene import BattleScene
from game.ui.screens.editor import keys


def test_a_level_is_built_saved_reopened_and_play_tested(open_editor, home):
    d = open_editor()
    d.click("New")
    d.click("template Blank")
    assert d.sees("Red has no fighters")
    d.click("tool Room")
    d.stroke((1, 1), (3, 3), (6, 5))
    d.click_tile((6, 3), button=3)
    d.click("tool Red")
    d.click_tile((5, 3))
    d.choose("weapon", "Broadsword")
    d.click("shield")
    d.choose("stance", "Hold")
    d.choose("temper", "Wary")
    d.click("armour:+")
    d.click("tool Blue")
    d.stroke((12, 2), (12, 3))
    d.click("Level")
    d.retype("name", "The Cell")
    d.click("defender:Red")
    d.click("objective:Escape")
    d.click_tile((2, 2))
    d.click("rule reach")
    d.click("Save")
    d.press("enter")

    built = levels.load(home / "levels" / "the-cell.toml")
    assert built == d.level
    assert [row[:8] for row in built.map[1:6]] == [".######.", ".#,,,,#.", ".#,,,,,.", ".#,,,,#.", ".######."]
    assert built.fighters == (
        Fighter("red", (5, 3), Kit("broadsword", shield=True, armour=1), stance="hold", temper="wary"),
        Fighter("blue", (12, 2), Kit("short-sword")),
        Fighter("blue", (12, 3), Kit("short-sword")),
    )
    assert (built.defender, built.objective) == ("red", Objective("blue", "escape", ((2, 2),)))
    assert not built.rules.options.reach

    d = open_editor()
    d.click("Open")
    d.double_click("the-cell.toml")
    assert d.level == built
    d.click_tile((15, 8))
    edited = d.level
    for side, other in (("red", "blue"), ("blue", "red")):
        d.press(keys.PLAY[side])
        assert isinstance(d.scene, BattleScene)
        assert (d.scene.session.level, d.scene.session.players) == (edited, {side: "human", other: "veteran"})
        d.press("space")
        d.until(lambda: d.scene.session.rounds)
        d.press(keys.PLAY[side])
        assert (d.scene, d.level) == (d.editor, edited)
    d.press("ctrl+z")
    assert d.level == built
    assert saves.listing() == []


def test_every_change_is_one_step_and_undo_restores_the_exact_level(open_editor):
    d = open_editor()
    d.click("pause")

    def with_tool(key, *tiles):
        return lambda: (d.press(key), d.stroke(*tiles))

    def clicking(*names):
        return lambda: [d.click(name) for name in names]

    def for_fighter(act):
        return lambda: (d.press("n"), act())

    def control_drag():
        d.key(pygame.KEYDOWN, "ctrl+f9")
        d.stroke((8, 3), (2, 2))
        d.key(pygame.KEYUP, "ctrl+f9")

    changes = [
        clicking("template width:+"),
        with_tool("b", (14, 0), (14, 6), (15, 2)),
        with_tool("l", (1, 1), (4, 6)),
        with_tool("r", (6, 3), (8, 4)),
        with_tool("m", (13, 0), (19, 7)),
        with_tool("f", (14, 1)),
        with_tool("e", (6, 2), (9, 2)),
        with_tool("e", (8, 3), (8, 4)),
        with_tool("g", (1, 1), (1, 3)),
        with_tool("q", (2, 2), (2, 4)),
        with_tool("w", (14, 2)),
        with_tool("v", (8, 3), (10, 4)),
        control_drag,
        *(clicking("Map", name) for name in ("edge left:+", "edge bottom:-", "row:+", "column:-")),
        *map(clicking, ("Left onto right", "Bottom onto top", "Flip sideways")),
        for_fighter(lambda: d.press("c")),
        for_fighter(lambda: d.press("delete")),
        *(for_fighter(clicking(name)) for name in ("side:Blue", "health:+", "parry:+")),
        for_fighter(lambda: d.choose("stance", "Guard")),
        for_fighter(lambda: d.choose("sidearm", "Dagger")),
        clicking("Both bands", "blue count:+"),
        lambda: d.choose("red weapon", "Halberd"),
        *(clicking("Level", name) for name in ("defender:None", "round limit:-", "objective:Slay", "speed die:d10")),
    ]
    start = d.level
    for number, change in enumerate(changes):
        change()
        changed = d.level
        assert changed != start, number
        d.press("ctrl+z")
        assert (d.level, d.editor.document.dirty) == (start, False), number
        if number % 8 == 0:
            d.press("ctrl+y")
            assert d.level == changed
            d.click("Undo")


def test_a_typed_word_is_one_step_and_its_letters_are_not_keys(open_editor):
    d = open_editor()
    d.click("Level")
    d.click("name")
    d.press("end")
    for letter in " of fear":
        d.press("space" if letter == " " else letter)
        d.type(letter)
    assert (d.level.name, d.editor.state.tool) == ("Corridor of fear", "Brush")
    d.press("ctrl+z")
    assert d.level.name == "Corridor of "
    d.press("enter", "ctrl+z")
    assert d.level.name == "Corridor "


def test_ground_shows_in_the_middle_of_a_stroke_and_escape_cancels_it(open_editor):
    d = open_editor()
    before = d.level
    d.press("r")
    d.hold_button((9, 3))
    d.move(d.pixel((11, 3)))
    assert d.editor.map_view.board.actors.level.board.ground((10, 4)) is Ground.TIGHT
    d.press("escape")
    d.post(pygame.MOUSEBUTTONUP, pos=d.mouse, button=1)
    d.settle()
    assert (d.scene, d.level) == (d.editor, before)


def test_a_hover_says_why_a_tile_is_tight(open_editor, gate):
    d = open_editor(gate)
    d.move(d.pixel((5, 1)))
    assert d.sees("Tight: the walls round it")


def test_the_keyboard_alone_paints_moves_and_equips(open_editor, gate):
    d = open_editor(gate)
    assert d.editor.state.cursor == (5, 2)
    d.press("down", "3")
    d.key(pygame.KEYDOWN, "space")
    d.press("left", "left")
    d.key(pygame.KEYUP, "space")
    d.press("left", "l", "6", "enter", "left", "left", "enter")
    assert d.level.map[3] == "~~~TTT...."
    d.press("n", "v", "space", "right", "space")
    assert d.level.fighters[0].at == (4, 1)
    while d.ui.input.focused != "parry":
        d.press("tab")
    d.press("right", "escape", "up")
    assert d.level.fighters[0].kit.skills == (Skill("dagger", 3, 2, 1),)
    assert d.editor.state.cursor == (4, 0)
    assert len(d.editor.document.history.done) == 4


def test_the_arrows_stay_with_the_map_after_a_dialog(open_editor):
    d = open_editor()
    d.click("edge right:+")
    widened, (x, y) = d.level, d.editor.state.cursor
    d.press("escape", "tab", "escape", "right")
    assert (d.level, d.editor.state.cursor) == (widened, (x + 1, y))


def test_a_template_keeps_its_measures_until_it_is_painted(open_editor):
    d = open_editor()
    d.click("Fighters")
    d.click("blue count:+")
    d.click("Map")
    d.click("template width:-")
    assert (d.level.board.ground((8, 3)), len(d.level.fighters)) == (Ground.TIGHT, 10)
    narrow, button = d.level, d.find("edge right:+")
    d.click("edge right:+")
    assert not d.sees("corridor template")
    assert d.find("edge right:+") == button
    d.click("Back to the template")
    assert d.level == narrow
    assert d.sees("corridor template")


def test_nothing_is_clipped_with_long_names(open_editor):
    d = open_editor()
    d.click("Level")
    d.retype("name", "The Very Long Night of the Seventeen Ill-Tempered Halberdiers of Überlingen")
    d.press("enter", "n")
    d.retype("fighter name", "Aldous Maximilian Featherstonehaugh-Cholmondeley")
    d.press("enter")
    d.wait_until_idle()
    for _ in range(4):
        d.press("t")
        assert [fault for fault in d.audit() if "ellipsised" not in fault] == []


def test_props_and_night_are_set_saved_and_undone(open_editor, gate):
    d = open_editor(gate)
    plain = d.level
    d.click("tool Prop")
    d.click("prop crates")
    d.stroke((5, 2), (8, 2))
    d.click("Night")
    d.click_tile((5, 2), button=3)
    assert d.level.map == plain.map and not d.audit()
    d.click("Save")
    assert 'light = "night"' in gate.read_text() and "crates = [[6, 2], [7, 2]]" in gate.read_text()
    d.press(keys.UNDO, keys.UNDO, keys.UNDO)
    assert d.level == plain
