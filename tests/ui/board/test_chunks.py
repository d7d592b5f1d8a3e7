"""Terrain painted in chunks looks the same as terrain painted whole, and little is repainted or kept."""

from dataclasses import replace
from random import Random
from statistics import mean

import pygame
import pytest

from game.editor.map_edits import dress
from game.rules.decor import Decor
from game.rules.level import Level
from game.ui.board import chunks
from game.ui.board.scenery import paint
from tests.ui.board.pixels import greys, picture, pixels, showing


def random_map(random, width=22, height=14):
    return tuple("".join(random.choices(".,#~^TO", (6, 5, 4, 4, 2, 1, 1), k=width)) for _ in range(height))


def brushed(rows, x, y, char, span):
    return tuple(row[:x] + char * span + row[x + span :] if y <= at < y + span else row for at, row in enumerate(rows))


def test_repainting_after_each_brush_stroke_equals_painting_afresh():
    random = Random(1)
    rows = random_map(random)
    board = showing(Level(rows))
    board.unlimited_time = False
    before = pixels(picture(board))
    for _ in range(25):
        rows = brushed(
            rows, random.randrange(19), random.randrange(12), random.choice(".,#~~^TO"), random.randint(1, 3)
        )
        board.show(Level(rows))
        assert pixels(picture(board)) == pixels(picture(showing(Level(rows))))
    assert pixels(picture(board)) != before


def test_at_night_repainting_after_each_prop_equals_painting_afresh():
    random = Random(2)
    day = Level(random_map(random))
    level = replace(day, decor=Decor("night"))
    board = showing(level)
    assert mean(greys(picture(board))) < 0.8 * mean(greys(picture(showing(day))))
    for kind in ("brazier", "torch", "stall", "straw"):
        before = pixels(picture(board))
        level = dress(level, [(random.randrange(22), random.randrange(14)) for _ in range(30)], kind)
        board.show(level)
        after, afresh = picture(board), picture(showing(level))
        assert before != pixels(after)
        # The light map is stretched, and rounds a little differently in a part of a chunk.
        assert max(abs(a - b) for a, b in zip(greys(after), greys(afresh), strict=True)) < 4


def test_a_brush_stroke_repaints_only_the_tiles_round_it(monkeypatch):
    rows, painted = ("." * 64,) * 64, []
    board = showing(Level(rows))
    picture(board, size=(600, 600))
    monkeypatch.setattr(chunks, "paint", lambda *given: painted.append(given[1]) or paint(*given))
    board.show(Level(brushed(rows, 31, 31, "#", 1)))
    picture(board, size=(600, 600))
    assert sum(tiles.width * tiles.height for tiles in painted) == 25


@pytest.mark.parametrize("size", [13, 30])
def test_chunks_meet_without_a_seam(size):
    board = Level(random_map(Random(size))).board
    whole = paint(board, pygame.Rect(0, 0, 22, 14), size, True)
    for x, y in ((x, y) for x in range(0, 20, 2) for y in range(0, 12, 3)):
        part = whole.subsurface(x * size, y * size, 2 * size, 3 * size)
        assert pixels(paint(board, pygame.Rect(x, y, 2, 3), size, True)) == pixels(part)


def test_panning_over_the_largest_map_keeps_few_chunks():
    board = showing(Level(("." * 256,) * 256))
    picture(board)
    board.camera.zoom(20)
    for _ in range(30):
        board.camera.pan(-150, -150)
        picture(board)
    assert 0 < sum(chunk.image.width * chunk.image.height for _, chunk in board._chunks._painted.items()) < 3_000_000
