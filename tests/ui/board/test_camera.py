"""Tiles and pixels agree, however the camera has been moved."""

from hypothesis import given, settings
from hypothesis import strategies as st
from pygame import Rect

from game.ui.board.camera import MOST_SIZE, Camera

RECT = Rect(30, 50, 900, 600)
MOVES = st.lists(st.tuples(st.integers(-6, 9), st.integers(-3000, 3000), st.integers(-3000, 3000)), max_size=4)


def camera(columns, rows, moves=()):
    made = Camera()
    made.cover(columns, rows)
    made.place(RECT)
    for steps, across, down in moves:
        made.zoom(steps)
        made.pan(across, down)
    return made


@settings(max_examples=60)
@given(st.integers(1, 256), st.integers(1, 256), MOVES, st.data())
def test_any_tile_can_be_revealed_and_is_then_found_under_its_own_pixels(columns, rows, moves, data):
    view = camera(columns, rows, moves)
    assert view.visible() and view.size <= MOST_SIZE
    tile = data.draw(st.integers(0, columns - 1)), data.draw(st.integers(0, rows - 1))
    view.reveal(tile)
    box = view.rect_of(tile)
    assert RECT.contains(box)
    for pixel in (box.topleft, view.centre_of(tile), (box.right - 1, box.bottom - 1)):
        assert view.tile_at(pixel) == tile


def test_a_fitted_map_shows_whole_and_follows_the_rectangle():
    view = camera(256, 256)
    assert view.visible() == Rect(0, 0, 256, 256)
    view.place(Rect(0, 0, 2000, 2000))
    assert view.size == 7 and view.visible() == Rect(0, 0, 256, 256)


def test_zooming_keeps_the_tile_under_the_pointer():
    view, pointer = camera(60, 40), (400, 300)
    tile, size = view.tile_at(pointer), view.size
    for _ in range(8):
        view.zoom(1, pointer)
        assert view.tile_at(pointer) == tile
    assert view.size > 3 * size and not view.fitted


def test_pixels_off_the_map_have_no_tile_but_a_nearest_one():
    view = camera(4, 3)
    assert view.tile_at(RECT.topleft) is None
    assert view.nearest_tile(RECT.topleft) == (0, 0) and view.nearest_tile(RECT.bottomright) == (3, 2)


def test_revealing_what_already_shows_leaves_the_map_fitted():
    view = camera(20, 12)
    view.reveal((0, 0), (19, 11))
    assert view.fitted


def test_a_tile_far_off_the_map_has_pixels_that_fit_32_bits():
    camera, far = Camera(), (10**12, -(10**12))
    camera.frame([far])
    assert max(map(abs, (*camera.centre_of(far), *camera.rect_of(far)))) < 2**31
    assert camera.visibility_test()(0, 0) and not camera.visibility_test()(*far)
