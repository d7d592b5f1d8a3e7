"""Sprites are evicted when unused, and placeholders are replaced in time."""

from random import Random

import pygame

from game.rules.orders import Action, Order
from game.ui.board.sprite_cache import SPRITES, Sprite, SpriteCache
from tests.drawn import battle, drawn, fight
from tests.ui.board.pixels import picture, pixels, showing
from tests.ui.board.samples import MARKS, YARD


def test_after_a_zoom_the_picture_sharpens_to_the_finished_one():
    level = drawn(YARD, red="tulwar", blue="claws")
    hurried, unhurried = showing(level), showing(level)
    hurried.unlimited_time = False
    for board in (hurried, unhurried):
        picture(board)
        board.camera.zoom(3)
    frames = [picture(hurried)]
    while hurried.busy and len(frames) < 500:
        frames.append(picture(hurried))
    assert pixels(frames[-1]) == pixels(picture(unhurried))


def test_placeholders_serve_for_every_mark_and_movement_at_any_zoom(monkeypatch):
    game, random = battle(YARD.replace("#", "."), red="spear", blue="javelin", speed={"r1": 12, "b1": 12}), Random(3)
    board = showing(game.view)
    picture(board, MARKS)
    board.animate(fight(game, r1=Order(Action.STRIKE, "b1"), b1=Order(Action.TRICK, "r1")))
    board.unlimited_time = False
    for name, seconds in (("_IDLE_SECONDS", 0), ("_SPRITE_SECONDS", 0), ("_TERRAIN_SECONDS", 0)):
        monkeypatch.setattr(f"game.ui.board.view.{name}", seconds)
    before = SPRITES.placeholders
    for _ in range(120):
        board.camera.zoom(random.choice((-3, -1, 1, 1, 2)))
        board.update(1 / 60)
        middle = picture(board, MARKS).subsurface(200, 120, 80, 80)
        assert pygame.transform.average_color(middle)[1] > 40
    assert SPRITES.placeholders > before + 1000


def test_the_sprite_cache_evicts_what_is_not_used():
    cache, made = SpriteCache(0.1), []

    def get(key):
        cache.get(key, 50, lambda: made.append(key) or Sprite(pygame.Surface((50, 50))))

    for key in range(30):
        get(key), get("in use")
    get(0)
    assert made.count("in use") == 1 and made.count(0) == 2
