"""Nothing is lost: typed files, changes from outside, questions before closing, and crashes."""

import tempfile
from dataclasses import replace

import pytest

from game.cli.edit import level_to_edit
from game.editor import autosave, fighter_edits
from game.errors import AtBayError
from game.files import levels
from game.ui.screens.menu.scene import MenuScene
from game.ui.shell import crash


def rewrite(path, old, new):
    path.write_text(path.read_text().replace(old, new))


def test_a_first_edition_level_keeps_its_rules_until_it_is_moved_on_which_can_be_undone(open_editor, gate):
    rewrite(gate, "format = 2\n", "")
    d = open_editor(gate)
    d.click_tile((9, 3))
    d.press("ctrl+s")
    assert d.sees("keeps the first edition's rules") and d.audit() == []
    assert levels.draft(gate).level.rules.edition == 1
    d.click("Move to the second edition")
    assert d.level.rules.edition == 2 and not d.sees("keeps the first edition's rules")
    d.press("ctrl+z")
    assert (d.level.rules.edition, d.editor.document.dirty) == (1, False)
    d.click("Move to the second edition")
    d.press("ctrl+s")
    assert levels.draft(gate).level.rules.edition == 2


def test_comments_and_unknown_keys_survive(open_editor, gate):
    typed = gate.read_text()
    d = open_editor(gate)
    d.click_tile((9, 3))
    d.stroke((9, 1), (8, 0))
    d.press("ctrl+s")
    assert gate.read_text() == typed.replace("..........", ".........#").replace("[9, 1]", "[8, 0]")
    assert not d.editor.document.dirty


def test_a_faulty_draft_opens_lists_its_faults_and_can_be_mended(open_editor, gate):
    rewrite(gate, "mace", "maec")
    rewrite(gate, "..........", "..?......")
    d = open_editor(gate)
    d.wait_until_idle()
    assert all(map(d.sees, ("mood", "motto", "maec", "'?'")))
    d.press("f5")
    assert d.scene is d.editor
    d.press("4")
    d.stroke((2, 3), (9, 3))
    d.click_tile((9, 1))
    d.choose("weapon", "Mace")
    d.wait_until_idle()
    assert [finding.kind for finding in d.editor.live.findings].count("fault") == 2
    assert d.editor.live.tally.battles == 1


def test_a_draft_with_no_map_gets_one(open_editor, tmp_path):
    path = tmp_path / "idea.toml"
    path.write_text('name = "Idea"  # to do\n')
    d = open_editor(path)
    d.press("ctrl+s")
    assert levels.draft(path).level.map == d.level.map != ()
    assert "# to do" in path.read_text()


def test_a_file_changed_outside_is_reloaded_and_undo_takes_that_back(open_editor, gate):
    d = open_editor(gate)
    rewrite(gate, '"Gate"', '"Great Gate"')
    d.wait(0.6)
    assert (d.scene, d.level.name, d.editor.document.dirty) == (d.editor, "Great Gate", False)
    d.press("ctrl+z")
    assert (d.level.name, d.editor.document.dirty) == ("Gate", True)


@pytest.mark.parametrize(("answer", "name", "tile"), [("Reload it", "Great Gate", "."), ("Keep my edits", "Gate", "#")])
def test_with_unsaved_edits_it_asks_once_before_reloading(open_editor, gate, answer, name, tile):
    d = open_editor(gate)
    d.click_tile((9, 3))
    rewrite(gate, '"Gate"  # not final', '"Great Gate"  # final')
    d.wait(0.6)
    d.click(answer)
    d.wait(0.6)
    d.press("ctrl+s")
    saved = levels.draft(gate)
    assert (d.scene, saved.level.name, saved.level.map[3][9]) == (d.editor, name, tile)
    assert "# final" in saved.text


def test_a_file_half_typed_elsewhere_is_neither_loaded_nor_overwritten_unasked(open_editor, gate):
    d = open_editor(gate)
    d.click_tile((9, 3))
    rewrite(gate, '"Gate"', '"Gat')
    broken = gate.read_text()
    d.wait(0.6)
    assert d.sees("cannot be read")
    d.press("ctrl+s", "escape")
    assert gate.read_text() == broken
    d.press("ctrl+s")
    d.click("Save over it")
    assert levels.draft(gate).level == d.level


def test_a_file_removed_outside_leaves_the_level_unsaved(open_editor, gate):
    typed = gate.read_text()
    d = open_editor(gate)
    gate.unlink()
    d.wait(0.6)
    assert d.editor.document.dirty
    d.press("ctrl+s")
    assert gate.read_text() == typed
    gate.unlink()
    d.wait(0.6)
    gate.write_text(typed.replace('"Gate"', '"Great Gate"'))
    d.wait(0.6)
    assert (d.scene, d.level.name, d.editor.document.dirty) == (d.editor, "Great Gate", False)


def test_every_way_out_asks_first(open_editor, gate):
    d = open_editor(gate)
    d.click_tile((9, 3))
    edited = d.level
    for leave in (
        lambda: d.press("escape"),
        lambda: d.click("Back"),
        lambda: (d.close_window(), d.close_window()),
        lambda: (d.press("ctrl+n"), d.click("template Bridge")),
        lambda: (d.press("ctrl+o"), d.double_click("gate.toml")),
    ):
        leave()
        d.click("Cancel")
        assert (d.app.running, d.scene, d.level) == (True, d.editor, edited)
    d.close_window()
    d.click("Save")
    assert (d.app.running, levels.draft(gate).level, autosave.listing()) == (False, edited, [])


def test_discarding_leaves_the_file_and_no_autosave(open_editor, gate):
    typed = gate.read_text()
    d = open_editor(gate)
    d.click_tile((9, 3))
    d.click("Back")
    d.click("Discard")
    assert isinstance(d.scene, MenuScene)
    assert (gate.read_text(), autosave.listing()) == (typed, [])


@pytest.mark.parametrize("by_name", [True, False])
def test_work_is_offered_after_the_process_dies(open_editor, gate, home, by_name):
    typed = gate.read_text()
    d = open_editor(gate)
    d.click_tile((9, 3))
    d.wait(2.5, dt=0.25)
    edited = d.level
    assert gate.read_text() == typed
    (home / "autosaves" / "damaged.json").write_text("{")

    d = open_editor(gate if by_name else None)
    d.click("Recover it")
    assert (d.level, d.editor.document.dirty) == (edited, True)
    d.press("ctrl+s")
    assert gate.read_text() == typed.replace("..........", ".........#")
    assert autosave.listing() == []


def test_an_unexpected_error_keeps_the_level_and_says_where(open_editor):
    d = open_editor()
    d.click_tile((2, 2))
    edited = d.level
    crash.recover(d.app, ZeroDivisionError())
    (kept,) = autosave.listing()
    assert kept.work.level == edited
    assert str(kept.path) in d.scene.text
    d = open_editor()
    d.click("Not now")
    d.click("Back")
    assert autosave.listing() == [kept]


def test_a_folder_that_cannot_be_written_gives_a_message_and_loses_nothing(open_editor, home):
    for blocked in ("levels", "autosaves"):
        (home / blocked).write_text("a file where the folder should be")
    d = open_editor()
    d.click_tile((2, 2))
    d.wait(2.5, dt=0.25)
    assert d.sees("could not be autosaved")
    d.press("ctrl+s", "enter")
    assert d.sees("cannot be written")
    d.click("OK")
    d.retype("file name", str(home / "elsewhere"))
    d.press("enter")
    assert levels.load(home / "elsewhere.toml") == d.level


def test_a_shipped_level_opens_as_a_copy(open_editor, home):
    original = levels.shipped()[0]
    typed = original.read_bytes()
    d = open_editor(level_to_edit(original.stem))
    d.click("Flip sideways")
    d.press("ctrl+s", "enter")
    assert original.read_bytes() == typed
    assert [levels.load(path) for path in levels.own()] == [d.level]
    with pytest.raises(AtBayError, match="game's own levels"):
        d.editor.document.save(original.with_name("no-such-level.toml"))


def test_save_as_asks_before_replacing_another_file(open_editor, gate):
    other = gate.with_name("other.toml")
    other.write_text("# precious")
    d = open_editor(gate)
    d.click("Save as")
    d.retype("file name", "other")
    d.press("enter", "enter")
    assert other.read_text() == "# precious"
    d.click("Save")
    d.click("Replace")
    assert (other.read_text(), d.editor.document.path) == (gate.read_text(), other)


def test_a_missing_file_starts_a_level_there(open_editor, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert level_to_edit("keep") == level_to_edit("keep.toml")
    assert not levels.is_shipped(level_to_edit(levels.shipped()[0].name))
    d = open_editor(level_to_edit("keep"))
    d.press("ctrl+n")
    d.click("template Bridge")
    d.press("ctrl+s")
    assert levels.load(tmp_path / "keep.toml").name == "Bridge"


def test_the_command_refuses_what_does_not_parse(gate):
    rewrite(gate, '"Gate"', "Gate")
    with pytest.raises(AtBayError, match="line 3"):
        level_to_edit(str(gate))
    with pytest.raises(AtBayError, match="folder"):
        level_to_edit(str(gate.parent))


def test_an_error_while_the_users_folder_is_unwritable_still_keeps_the_level(open_editor, home, tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    (home / "autosaves").write_text("a file where the folder should be")
    d = open_editor()
    d.click_tile((2, 2))
    edited = d.level
    crash.recover(d.app, ZeroDivisionError())
    (kept,) = tmp_path.glob("atbay-*/*.toml")
    assert levels.draft(kept).level == edited and str(kept) in d.scene.text


@pytest.mark.parametrize(("text", "cause"), [("{", "damaged"), ('{"kind": "autosave", "format": 99}', "newer version")])
def test_an_autosave_that_cannot_be_read_is_named_and_left_alone(open_editor, text, cause):
    path = autosave.new_path("keep")
    path.parent.mkdir()
    path.write_text(text)
    d = open_editor()
    assert d.sees(path.name) and d.sees(cause) and path.read_text() == text


def test_a_saved_level_says_where_to_find_it_and_is_play_tested_under_its_title(open_editor):
    d = open_editor()
    d.editor.state.change(replace(d.level, name=""), "Name")
    d.press("ctrl+s")
    d.type("my keep")
    d.press("enter")
    assert d.sees("under Skirmish")
    d.press("f5")
    assert d.scene.session.level.name == "My keep"


def test_a_template_whose_fighter_was_named_can_still_be_widened_once_reopened(open_editor, tmp_path):
    level = open_editor().level
    levels.save(tmp_path / "keep.toml", fighter_edits.update(level, 0, replace(level.fighters[0], name="Wat")))
    assert open_editor(tmp_path / "keep.toml").editor.state.design.values["width"] == 2
