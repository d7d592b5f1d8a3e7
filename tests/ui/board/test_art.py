"""The art tells things apart: weapon from weapon, and in greyscale side from side and ground from ground."""

import re
from dataclasses import replace
from itertools import combinations, pairwise
from statistics import mean

import pygame
import pytest

from game.rules.ground import Ground
from game.rules.kit import Kit
from game.rules.level import SIDES
from game.rules.orders import Action
from game.rules.terrain import Terrain
from game.rules.weapons import PIKE_LENGTHS, Weapon
from game.ui.board import pictures
from game.ui.board.kit_art import length_for, look_of, weapon_look
from game.ui.board.palette import ART
from game.ui.board.poses import stance
from game.ui.board.sprites import sprite
from tests.drawn import RULES, kit
from tests.ui.board.pixels import greys, pixels

WEAPONS = [weapon.id for weapon in RULES.weapons]


def outline_difference(a, b):
    """The share of their pixels that only one of two silhouettes covers."""
    first, second = pygame.mask.from_surface(a), pygame.mask.from_surface(b)
    shared = first.overlap_area(second, (0, 0))
    return 1 - shared / (first.count() + second.count() - shared)


def test_every_file_draws_something_and_uses_only_what_the_renderer_knows():
    files = list(ART.rglob("*.svg"))
    assert len(files) > 100
    for path in files:
        assert not re.search(r"<(use|text|mask|clipPath|filter|pattern|image)\b", path.read_text()), path
        assert sprite(path.relative_to(ART).with_suffix("").as_posix(), 40).image.get_bounding_rect(), path


def test_every_weapons_figure_has_its_own_silhouette():
    figures = {weapon: pictures.figure(Kit(weapon), "red", 96) for weapon in WEAPONS}
    for a, b in combinations(WEAPONS, 2):
        assert outline_difference(figures[a], figures[b]) > 0.08, (a, b)


def test_every_weapon_has_its_own_art_and_its_own_bearer():
    looks = [look_of(RULES, Kit(weapon), "red") for weapon in WEAPONS]
    assert len({look.weapon.art for look in looks}) == len({(look.body, look.head) for look in looks}) == len(WEAPONS)


@pytest.mark.parametrize("weapon", [id_ for id_, weapon in RULES.by_id.items() if not weapon.natural])
def test_a_weapon_is_drawn_to_the_scale_of_its_reach(weapon):
    look = weapon_look(RULES, weapon)
    image, left, _ = sprite(look.art, 100, stretch=look.stretch)
    assert left + image.get_bounding_rect().right == pytest.approx(length_for(RULES.by_id[weapon].reach_max), abs=6)


def test_longer_pikes_look_longer():
    drawn = [pictures.weapon_to_scale(f"pike:{n}", (300, 80)).get_bounding_rect().right for n in PIKE_LENGTHS]
    assert all(longer - shorter > 10 for shorter, longer in pairwise(drawn))


def test_everything_in_a_kit_shows():
    kits = [kit(text) for text in ("rapier", "rapier+shield", "rapier+dagger", "rapier+mace", "rapier/dagger")]
    kits += [kit("rapier", armour=armour) for armour in (1, 2, 3)]
    assert len({pixels(pictures.figure(each, "blue", 96)) for each in kits}) == len(kits)


@pytest.mark.parametrize("weapon", WEAPONS)
def test_the_sides_differ_in_value_and_in_shape(weapon):
    red, blue = (pictures.figure(Kit(weapon), side, 96) for side in SIDES)
    assert mean(greys(blue)) - mean(greys(red)) > (8 if RULES.by_id[weapon].natural else 20)
    assert outline_difference(red, blue) > 0.02


def test_a_ready_die_is_bright_and_an_unready_one_dark():
    assert mean(greys(pictures.die(9, True, 40))) > mean(greys(pictures.die(9, False, 40))) + 70


def test_grounds_differ_by_pattern_in_greyscale():
    inner = pygame.Rect(6, 6, 52, 52)
    swatches = {ground: greys(pictures.ground_swatch(ground, 64).subsurface(inner)) for ground in Ground}
    for a, b in combinations(Ground, 2):
        steps = [one - other for one, other in zip(swatches[a], swatches[b], strict=True)]
        tint = mean(steps)
        assert sum(abs(step - tint) > 25 for step in steps) > 25, (a, b)


def test_icons_and_swatches_are_all_different():
    images = [pictures.order_icon(action, 32) for action in Action]
    images += [pictures.terrain_swatch(terrain, 32) for terrain in Terrain]
    images += [pictures.weapon_icon(weapon, 32) for weapon in WEAPONS]
    assert {image.get_size() for image in images} == {(32, 32)}
    assert len(set(map(pixels, images))) == len(images)


@pytest.mark.parametrize(
    ("name", "changes", "art"),
    [
        ("boar-spear", {"reach_max": 5}, "weapons/spear"),
        ("naginata", {"reach_max": 6, "hands": 2}, "weapons/glaive"),
        ("kris", {"reach_max": 0}, "weapons/dagger"),
        ("tusks", {"reach_max": 0, "hands": 0, "traits": ("natural",)}, "beasts/bear-paw"),
        ("teeth", {"reach_max": 2}, "weapons/sword"),
    ],
)
def test_a_levels_own_weapon_borrows_a_fitting_figure(name, changes, art):
    rules = RULES.with_weapons(replace(Weapon(name, 0, 0, 0, 0, 0, None, None, 5, 1), **changes))
    assert weapon_look(rules, name).art == art
    assert pictures.figure(Kit(name), "red", 64, rules).get_bounding_rect().height > 32


@pytest.mark.parametrize("weapon", ["greatsword", "spear", "halberd", "pike:10"])
def test_a_long_weapon_is_levelled_at_a_far_foe_and_raised_beside_a_near_one(weapon):
    look = look_of(RULES, Kit(weapon), "red")
    assert stance(look, (4, 0), frozenset({(4, 0)})).angle >= -30
    assert stance(look, (1, 0), frozenset({(1, 0)})).angle <= -40
