"""The map is drawn the same however it came to be, and nothing that a draft may hold upsets it."""

from dataclasses import replace
from random import Random

import pygame
import pytest

from game.battle import Battle
from game.rules.kit import Kit
from game.rules.level import Fighter, Level, Objective
from game.rules.orders import Action, Order
from game.ui.board import chunks, marks, pictures
from game.ui.board.bridges import bridges
from game.ui.board.overlays import Overlays
from game.ui.board.reaches import reach_of
from game.ui.board.scenery import paint
from game.ui.board.sprite_cache import SPRITES, Sprite, SpriteCache
from tests.drawn import battle, drawn, fight
from tests.ui.board.pixels import picture, pixels, showing

YARD = """
    ..........
    ..#.......
    ..a..1..T.
    ..b.......
    ~~........
"""
MARKS = [
    *(marks.Tint([(4, 0)]), marks.Outline([(4, 0)]), marks.Label((4, 0), "3"), marks.Heat({(4, 0): 2})),
    *(marks.ReachMark("r1"), marks.Path((2, 3), [(3, 3), (4, 3)]), marks.Path((2, 3), [(3, 3), (4, 3)], halted=True)),
    *(marks.Link("r1", "b1"), marks.Link("r1", "b1", "Open"), marks.Pill((4, 0), "Open"), marks.Cursor((4, 0))),
    *(marks.Selected("r1"), marks.Target("r1"), marks.Ghost(Kit("mace"), "red", (4, 0))),
    *(marks.OrderArrow("r1", action, "b1") for action in Action),
]


def jumble(random, width=22, height=14):
    return tuple("".join(random.choices(".,#~^TO", (6, 5, 4, 4, 2, 1, 1), k=width)) for _ in range(height))


def brushed(rows, x, y, char, span):
    return tuple(row[:x] + char * span + row[x + span :] if y <= at < y + span else row for at, row in enumerate(rows))


def test_repainting_after_each_brush_stroke_equals_painting_afresh():
    random = Random(1)
    rows = jumble(random)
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
    board = Level(jumble(Random(size))).board
    whole = paint(board, pygame.Rect(0, 0, 22, 14), size, True)
    for x, y in ((x, y) for x in range(0, 20, 2) for y in range(0, 12, 3)):
        part = whole.subsurface(x * size, y * size, 2 * size, 3 * size)
        assert pixels(paint(board, pygame.Rect(x, y, 2, 3), size, True)) == pixels(part)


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


def test_panning_over_the_largest_map_keeps_few_chunks():
    board = showing(Level(("." * 256,) * 256))
    picture(board)
    board.camera.zoom(20)
    for _ in range(30):
        board.camera.pan(-150, -150)
        picture(board)
    assert 0 < sum(chunk.image.width * chunk.image.height for _, chunk in board._chunks._painted.items()) < 3_000_000


def test_the_sprite_cache_evicts_what_is_not_used():
    cache, made = SpriteCache(0.1), []

    def get(key):
        cache.get(key, 50, lambda: made.append(key) or Sprite(pygame.Surface((50, 50))))

    for key in range(30):
        get(key), get("in use")
    get(0)
    assert made.count("in use") == 1 and made.count(0) == 2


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
        *(marks.Link("r1", "b1", "同じ"), marks.OrderArrow("r1", Action.STRIKE, "b1"), marks.Pill((0, 0), "x" * 999)),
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


@pytest.mark.parametrize("weapon", ["dagger", "broadsword", "halberd", "rapier+dagger"])
def test_shown_reach_is_what_the_engine_finds_with_a_foe_on_each_tile(weapon):
    level = drawn("........\n..#.....\n...a....\n...b..T.\n........\n1.......", red=weapon)
    view = Battle(level).view
    friends = {tile: side for tile, side in view.sides.items() if side == "red"}
    found = {}
    for tile in set(level.board.floor()) - set(friends):
        moved = replace(level, fighters=(*level.fighters[:2], replace(level.fighters[2], at=tile)))
        if (pair := Battle(moved).view.engagements["r1"].get("b1")) and pair.footing.can_attack:
            found[tile] = pair.footing.range_modifier
    assert found and reach_of(level.board, friends, "red", (3, 2), view.arms["r1"]) == found


def test_a_caption_keeps_off_the_figures_in_a_crowd():
    view = Battle(drawn("........\n..b2....\n..a1....\n..c3....\n........\n........")).view
    board = showing(view)
    link = marks.Link("r1", "b1", marks.link_label(view, "r1", "b1"))
    overlays = Overlays(picture(board), board.camera, board.actors, 1, [link])
    overlays.draw_above()
    (caption,) = overlays.occupied
    assert caption and caption.collidelist([board.camera.rect_of(tile) for tile in view.sides]) == -1


def test_a_links_label_gives_range_tiles_and_reach():
    view = Battle(drawn(".....\na..1.\n.....", red="dagger", blue="halberd")).view
    assert marks.link_label(view, "r1", "b1") == "3 tiles, Open range · at bay"


def test_only_a_narrow_way_across_water_or_a_pit_is_a_bridge():
    assert bridges((".~~.", "....", ".~~.")) == {(1, 1): ("~", True), (2, 1): ("~", True)}
    assert bridges(("^^,^^",)) == {(2, 0): ("^", False)}
    assert not bridges(("~~~", "~.~", "~~~")) and not bridges((".^.^.",)) and not bridges(("~~....~~",))
