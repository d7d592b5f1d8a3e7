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
    pills = [image for image, _ in plates.tags if image.height == max(17, round(size * 0.27))]  # the rest are tails
    assert len(board.faces) == len(pills) == 12
    covers = [pygame.Rect(at, image.size) for image, at in (*plates.blits, *plates.tags)]
    assert [face for face in board.faces if face.collidelist(covers) >= 0] == []
    arrows = pygame.mask.from_threshold(marked, (224, 39, 29), (2, 2, 2))
    assert arrows.count() > 500
    assert not any(arrows.overlap(pygame.Mask(face.size, fill=True), face.topleft) for face in board.faces)


def test_a_tag_covers_no_figure_while_there_is_room_beside_one():
    places = {(3, 1): "red", (3, 2): "red", (4, 2): "blue", (2, 2): "blue"}
    view = Battle(Level(("." * 8,) * 5, tuple(Fighter(side, at, Kit("dagger")) for at, side in places.items()))).view
    tags = [marks.Tag(id_, "orders/strike", ("Strike 80%", ""), "intent") for id_ in view.fighters]
    plates = drawn_at(view, 80, tags)[0]._plates[1]
    worded = [pygame.Rect(at, image.size) for image, at in plates.tags if image.width > 2 * image.height]
    assert len(worded) == 4 and all(tag.collidelist(list(plates.bodies.values())) < 0 for tag in worded)
    assert plates.faces["r1"].bottom < plates.places["r1"].top
    assert plates.places["r1"].bottom <= plates.bodies["r2"].top + 3  # clear of the helmet below
