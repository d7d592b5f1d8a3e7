import pygame

from game.files.importing.found_map import Area
from game.ui.board.level_image import player_map


def test_a_number_is_typed(open_editor, gate):
    game = open_editor(gate)
    before = game.level.map
    game.click("Level")
    for text, key in (("13", "enter"), ("7", "escape"), ("x", "enter")):
        game.click("round limit")
        game.press("3")
        game.type(text)
        game.press(key)
        assert (game.level.round_limit, game.level.map) == (13, before)


def test_an_undo_after_a_save_brings_back_the_comments(open_editor, gate):
    game, typed = open_editor(gate), gate.read_text(encoding="utf-8")
    game.press("n", "delete", "ctrl+s")
    assert "motto" not in gate.read_text(encoding="utf-8")
    game.press("ctrl+z", "ctrl+s")
    assert gate.read_text(encoding="utf-8") == typed
    game.press("i", "ctrl+s")
    assert "# He never leaves his post." in gate.read_text(encoding="utf-8")


def test_a_region_is_moved_turned_pasted_and_cropped(open_editor, gate):
    game = open_editor(gate)
    start = game.level
    game.editor.map_view.regions.region.select(Area(2, 0, 3, 2))
    game.stroke((3, 1), (3, 2), (3, 3))
    assert game.level.map == ("##...###..", "#,...,,,..", "########..", "..,,,.....")
    assert game.level.fighters[0].at == (3, 3)
    game.press("ctrl+r", "ctrl+c")
    assert game.level.fighters[0].at == (2, 2)
    game.move(game.pixel((6, 0)))
    game.press("ctrl+v", "ctrl+k")
    assert (game.level.map, [man.at for man in game.level.fighters]) == ((",#",) * 3, [(0, 1)])
    game.press(*["ctrl+z"] * 4)
    assert game.level == start


def test_a_dropped_map_is_cropped_on_the_way_in(open_editor, gate, tmp_path):
    (path := tmp_path / "vault.txt").write_text("xxxx\nx..x\n", encoding="utf-8")
    game = open_editor(gate)
    game.post(pygame.DROPFILE, file=str(path))
    game.settle()
    game.retype("crop", "1,0,3,2")
    game.click("Import")
    assert game.level.map == ("###", "..#") and game.editor.document.dirty
    assert player_map(game.level).size == (210, 140)


def test_a_text_map_is_pasted(open_editor, gate, monkeypatch):
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: "xxx\r\nx.+\r\n")
    game = open_editor(gate)
    game.press("ctrl+v")
    game.click("Import")
    assert game.level.map == ("###", "#.+")


def test_an_own_weapon_is_changed_and_saved_in_a_level_of_any_suffix(open_editor, gate):
    path = gate.with_suffix(".txt")
    path.write_text(gate.read_text(encoding="utf-8") + '[weapons.glaive]\nlike = "spear"\n', encoding="utf-8")
    game = open_editor(gate)
    game.editor.files.open_file(path)
    game.step()
    game.click("Level")
    game.click("Its own weapons…")
    game.click("damage")
    game.type("11")
    game.press("enter")
    game.click("Done")
    game.press("ctrl+s")
    assert '[weapons.glaive]\nlike = "spear"\ndamage = 11' in path.read_text(encoding="utf-8")
