"""Drawing a fighter's route in the editor, and the live panel's warning."""

from game.editor import map_edits
from game.files import levels
from game.ui.screens.battle.replay import ReplayScene
from tests.drawn import drawn


def test_a_route_is_drawn_changed_saved_and_flipped(open_editor, tmp_path):
    path = tmp_path / "route.toml"
    levels.save(path, drawn("a.....#.\n......#.\n.....1#."))
    d = open_editor(path)
    d.click_tile((0, 0))
    d.choose("stance", "Fall-back")
    d.click("route")
    for tile in ((2, 0), (6, 0), (7, 0), (3, 1), (1, 2), (3, 1)):  # a wall and a tile out of reach are refused
        d.click_tile(tile)
    d.press("ctrl+s")
    man = levels.load(path).fighters[0]
    assert (man.stance, man.route) == ("fall-back", ((2, 0), (1, 2)))
    assert map_edits.flip(d.level, True).fighters[0].route == ((5, 0), (6, 2))
    d.click("clear route")
    assert d.level.fighters[0].route == ()


def test_the_live_panel_warns_and_shows_the_battle(open_editor, tmp_path):
    path = tmp_path / "apart.toml"
    levels.save(path, drawn("a..#..1", round_limit=3))
    d = open_editor(path)
    d.wait_until_idle()
    assert d.sees("No blow struck")
    d.click("lab warning")
    d.until(lambda: isinstance(d.scene, ReplayScene))
    assert d.scene.replay.seed == 1
