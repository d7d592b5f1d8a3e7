"""How doors look, and that their animations end where the engine does."""

from dataclasses import replace

import pytest

from game.rules.level import Door, Level
from game.rules.orders import Action, Order
from game.ui.board.doors import runs_across
from tests.drawn import battle, fight
from tests.ui.board.pixels import picture, pixels, showing

ROOM = "#######\n#.a+..#\n####.1#\n#######"
DOOR = 3, 1


@pytest.mark.parametrize(
    ("rows", "across"),
    [("...\n#+#\n...", True), (".#.\n.+.\n.#.", False), ("#=#\n#=#\n#=#", False), ("....\n#++#\n....", True)],
)
def test_a_door_or_a_barrier_lies_along_its_line(rows, across):
    assert runs_across(Level(tuple(rows.split())).board, (1, 1)) == across


@pytest.mark.parametrize("rows", ["...\n#+#\n...", ".#.\n.+.\n.#."])
def test_open_shut_and_each_sides_bar_all_look_different(rows):
    shut = Level(tuple(rows.split()))
    kinds = [shut, Level(tuple(rows.replace("+", "/").split()))]
    kinds += [replace(shut, doors=(Door((1, 1), *bar),)) for bar in (("red",), ("blue",), ("blue", 30))]
    assert len({pixels(picture(showing(level))) for level in kinds}) == len(kinds)


@pytest.mark.parametrize(
    ("doors", "heard"), [((), ["creak", "slam"]), ((Door(DOOR, "blue", 12),), ["swing", "batter", "swing", "splinter"])]
)
def test_a_door_moves_and_sounds_and_is_left_as_the_engine_has_it(doors, heard):
    game, sounds = battle(ROOM, red="battle-axe", doors=doors), []
    board = showing(game.view, sound=sounds.append)
    for _ in range(2):
        board.animate(fight(game, r1=Order(Action.DOOR)))
        looks = set()
        while board.playing:
            board.update(0.05)
            looks.add((board.actors.doors[DOOR].swing, board.actors.doors[DOOR].shudder))
        assert len(looks) > 1 and board.actors.board.rows == game.view.board.rows
        assert board.actors.doors == showing(game.view).actors.doors
    assert sounds == heard
