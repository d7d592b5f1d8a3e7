"""Plates, tags and arrows leave every face clear, however packed the melee."""

import pygame
import pytest

from game.battle import Battle
from game.rules.kit import Kit
from game.rules.level import Fighter, Level
from game.ui.board import marks
from game.ui.board.view import BoardView


def packed(foe):
    """Three ranks of four, with the sides mixed like a chessboard."""
    places = [(x, y) for x in range(2, 6) for y in range(1, 4)]
    men = (Fighter("red", at, Kit("dagger")) if sum(at) % 2 else Fighter("blue", at, Kit(foe)) for at in places)
    return Battle(Level(("." * 8,) * 5, tuple(men))).view


def drawn_at(view, size, asked):
    board, surface = BoardView(), pygame.Surface((8 * size, 5 * size), depth=32)
    board.unlimited_time = True
    board.show(view)
    board.camera.place(surface.get_rect())
    board.camera.look_at((4, 2.5), size)
    board.draw(surface, surface.get_rect(), asked)
    return board, surface


@pytest.mark.parametrize(("foe", "size"), [("dagger", 48), ("dagger", 64), ("dagger", 80), ("teeth", 80)])
def test_nothing_covers_a_face_and_everybody_has_his_tag(foe, size):
    view = packed(foe)
    aims = [marks.Aim(id_, other, "deadly") for id_, foes in view.engagements.items() for other in foes]
    tags = [marks.Tag(id_, "orders/strike", ("Strike 80%", "Strike", ""), "intent") for id_ in view.fighters]
    board, marked = drawn_at(view, size, [*aims, *tags])
    plates = board._plates[1]
    assert len(board.faces) == 12 and len([image for image, _ in plates.tags if image.width > image.height]) == 12
    covers = [pygame.Rect(at, image.size) for image, at in (*plates.blits, *plates.tags)]
    assert [face for face in board.faces if face.collidelist(covers) >= 0] == []
    arrows = pygame.mask.from_threshold(marked, (224, 39, 29), (2, 2, 2))
    assert arrows.count() > 500
    assert not any(arrows.overlap(pygame.Mask(face.size, fill=True), face.topleft) for face in board.faces)
