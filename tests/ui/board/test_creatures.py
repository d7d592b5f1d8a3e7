"""The figure and the size that a level gives a fighter."""

from dataclasses import replace

import pytest

from game.battle import Battle
from game.rules.kit import Kit
from game.rules.level import FIGURES, SIZES, Fighter, Level
from game.rules.orders import Action, Order
from game.ui.board import figures, pictures
from game.ui.board.bodies import Body, body_sprite
from game.ui.board.plates import lay_plates
from game.ui.board.poses import stance
from tests.drawn import LoadedDice, fight
from tests.ui.board.pixels import picture, pixels, showing


def level_of(figure, weapon, size="normal"):
    creature = Fighter("red", (1, 1), Kit(weapon), "It", figure=figure, size=size)
    return Level(("....",) * 3, (creature, Fighter("blue", (2, 1), Kit("dagger", health=1))))


def look(*fighter):
    return showing(level_of(*fighter)).actors.by_id["r1"].look


def standing(look):
    return figures.flattened(figures.figure(look, stance(look), 64)).image


@pytest.mark.parametrize("weapon", ["mace", "teeth"])
def test_each_has_its_own_figure_portrait_and_body_whatever_its_weapon(weapon):
    looks = [look(figure, weapon) for figure in FIGURES]
    portraits = [pictures.portrait(level_of(figure, weapon), "r1", 40) for figure in FIGURES]
    for images in (map(standing, looks), portraits, (body_sprite(Body((0, 0), each, 1), 64).image for each in looks)):
        assert len(set(map(pixels, images))) == len(FIGURES)


@pytest.mark.parametrize("figure", FIGURES)
def test_each_size_is_taller_than_the_one_before(figure):
    heights = [standing(look(figure, "claws", size)).get_bounding_rect().height for size in SIZES]
    assert heights == sorted(set(heights))


@pytest.mark.parametrize("figure", FIGURES)
def test_each_strikes_with_its_own_limb(figure):
    game = Battle(level_of(figure, "teeth", "large"), dice=LoadedDice({"r1": 12}, {"r1": 12, "b1": 1}))
    board = showing(game.view)
    actor = board.actors.by_id["r1"]
    board.animate(fight(game, r1=Order(Action.STRIKE, "b1")))
    angles = set()
    while board.playing:
        board.update(0.1)
        angles.add(round(actor.pose.angle))
    picture(board)
    assert max(angles) - min(angles) > 20 and "b1" not in board.actors.by_id


def test_a_rats_plate_does_not_hide_it_when_a_man_stands_below():
    level = level_of("rat", "teeth", "small")
    board = showing(replace(level, fighters=(level.fighters[0], replace(level.fighters[1], at=(1, 2)))))
    picture(board)
    plates = lay_plates(board.camera, board.actors, {}, 1)
    assert plates.places["r1"].bottom <= plates.faces["r1"].top
