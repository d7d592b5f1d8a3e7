"""Every mark is drawn, on any draft of a level."""

import pygame
import pytest

from game.battle import Battle
from game.rules.kit import Kit
from game.rules.level import Fighter, Level, Objective
from game.ui.board import marks, pictures
from game.ui.board.overlays import Overlays
from game.ui.board.plates import Plates
from tests.drawn import drawn
from tests.ui.board.pixels import picture, pixels, showing
from tests.ui.board.samples import MARKS, YARD


@pytest.mark.parametrize(
    "level",
    [
        Level(()),
        Level(("#",)),
        Level(("#.",), (Fighter("red", (0, 0), Kit("pike:10")), Fighter("blue", (0, 0), Kit("no-such-thing")))),
        Level(
            ("..",), (Fighter("red", (10**12, -7), Kit("mace")),), objective=Objective("red", "hold", ((10**12, 9),))
        ),
        Level(("..",), (Fighter("red", (0, 0), Kit("teeth", True, "dagger", "pike", 9, 0, 0)),)),
    ],
)
@pytest.mark.parametrize("rect", [(10, 10, 200, 150), (10, 10, 3, 2), (10, 10, 0, 0)])
def test_drafts_are_drawn_with_every_mark_and_inside_their_rectangle(level, rect):
    asked = [
        *(marks.Tint([(0, 0), (99, 99)]), marks.Outline([(0, 0), (-1, 0)]), marks.Label((0, 0), "\0\u0301")),
        *(marks.ReachMark("r1"), marks.Path((0, 0), [(1, 0)], (5, 5)), marks.Cursor((0, 0)), marks.Heat({(0, 0): 0})),
        *(marks.Link("r1", "b1", "同じ"), marks.Aim("r1", "b1"), marks.Pill((0, 0), "x" * 999)),
        *(marks.Selected("r1"), marks.Target("b9"), marks.Ghost(Kit("flail"), "blue", (1, 0))),
    ]
    surface, rect = pygame.Surface((220, 170), depth=32), pygame.Rect(rect)
    surface.fill("magenta")
    showing(level).draw(surface, rect, asked)
    untouched = pygame.mask.from_threshold(surface, "magenta", (1, 1, 1)).count()
    assert untouched == 220 * 170 - rect.width * rect.height
    assert pictures.thumbnail(level, (80, 60)).get_size() == (80, 60)


def test_each_mark_changes_the_picture_in_its_own_way():
    board = showing(Battle(drawn(YARD, red="spear")).view)
    assert len({pixels(picture(board, [mark])) for mark in MARKS} | {pixels(picture(board))}) == len(MARKS) + 1


def test_a_caption_keeps_off_the_figures_in_a_crowd():
    view = Battle(drawn("........\n..b2....\n..a1....\n..c3....\n........\n........")).view
    board = showing(view)
    link = marks.Link("r1", "b1", "1 tile")
    overlays = Overlays(picture(board), board.camera, board.actors, 1, [link])
    overlays.draw_above(Plates())
    (caption,) = overlays.occupied
    assert caption and caption.collidelist([board.camera.rect_of(tile) for tile in view.sides]) == -1
