"""Stand-alone pictures in the board's style, for other screens. They are shared: do not draw on them."""

from collections.abc import Callable, Hashable
from functools import cache, lru_cache
from math import inf

import pygame
from pygame import Rect, Surface

from game.rules.board import Board
from game.rules.decor import PROP_TERRAIN, Decor, Prop, PropKind
from game.rules.ground import Ground
from game.rules.kit import Kit
from game.rules.level import Level, Side
from game.rules.orders import Action
from game.rules.ruleset import Ruleset
from game.rules.secrecy import known_level
from game.rules.terrain import Terrain
from game.rules.weapons import PIKE_LENGTHS
from game.ui.board import badges, figures
from game.ui.board.doors import paint_doors
from game.ui.board.faces import Face, faces_of
from game.ui.board.kit_art import Look, length_for, look_of, weapon_look
from game.ui.board.palette import GOLD, INK, SIDE_COLOURS, WHITE, Colour, mix, with_alpha
from game.ui.board.poses import most_choke, stance
from game.ui.board.scenery import CORNERS, LEAST_DETAILED, overview, paint
from game.ui.board.sprite_cache import SPRITES, Sprite
from game.ui.board.sprites import UNITS, box_of, sprite

_FIGURE_UNITS = 150  # the height of a figure's square
_PORTRAIT_UNITS, _BEAST_UNITS = 60, 90  # the height of a portrait
_FACE = 2, -72  # the middle of a portrait
_LEAST_PATTERN = 28
_SWORD_HILT = 30  # more than this behind the hand is a haft
_BUTT = 56  # room behind the hand for the longest haft
_MOST_DETAILED_TILES = 2_500

_shipped = cache(Ruleset)


def figure(
    kit: Kit, side: Side, height: int, rules: Ruleset | None = None, facing: int = 1, face: Face | None = None
) -> Surface:
    """A square. All figures stand on one line at one scale, except that a long weapon's bearer is a little smaller."""
    look = look_of(rules or _shipped(), kit, side, face)

    def draw(image: Surface) -> None:
        pose = stance(look)
        if look.arm:
            pose = pose._replace(angle=-54 if look.weapon.length < 130 else -60, choke=most_choke(look) * 0.4)
        size = max(1, height * UNITS // _FIGURE_UNITS)
        for _ in range(2):
            base = sprite(f"figures/base-{side}", size, side)
            whole = figures.flattened([base, *figures.figure(look, pose, size, facing)])
            box = whole.image.get_bounding_rect()
            if max(box.size) <= height:
                break
            size = max(1, size * (height - 2) // max(box.size))
        place = box.move(whole.x + height // 2, 0)
        place.bottom = height
        image.blit(whole.image, place.clamp(image.get_rect()), box)

    return _picture(("figure", look, facing), (height, height), draw)


def portrait(level: Level, fighter: str, size: int, fallen: bool = False) -> Surface:
    """A square with a fighter's head and shoulders, on his side's colour. It is grey if he has fallen."""
    man = level.roster[fighter]
    return _portrait(look_of(level.rules, man.kit, man.side, faces_of(level)[fighter]), size, fallen)


def kit_portrait(kit: Kit, face: Face, size: int, fallen: bool = False) -> Surface:
    """The portrait of a red fighter who is in no level."""
    return _portrait(look_of(_shipped(), kit, "red", face), size, fallen)


@lru_cache(maxsize=128)  # a round's playback would push them out of the sprite cache
def _portrait(look: Look, size: int, fallen: bool) -> Surface:
    def draw(image: Surface) -> None:
        units, (x, y) = (_PORTRAIT_UNITS, _FACE) if look.arm else (_BEAST_UNITS, (look.joint[0] + 2, look.joint[1]))
        scale = max(1, round(size * UNITS / units))
        parts = [sprite(look.body, scale, look.side)]
        if look.arm:
            parts.append(sprite(look.head, scale, look.side))
        else:
            limb = sprite(look.weapon.art, scale, look.side)
            parts.append(limb.moved(*(each * scale / UNITS for each in look.joint)))
        image.fill(mix(INK, SIDE_COLOURS[look.side], 0.3))
        image.fblits([part.at(size / 2 - x * scale / UNITS, size / 2 - y * scale / UNITS) for part in parts])
        if fallen:
            pygame.transform.grayscale(image, image)
            image.fill((150, 150, 150), special_flags=pygame.BLEND_RGB_MULT)

    return _picture(("portrait", look, fallen), (size, size), draw)


def weapon_icon(weapon_id: str, size: int, rules: Ruleset | None = None) -> Surface:
    """A square, with the weapon across it. One with a long haft shows only its head."""
    look = weapon_look(rules or _shipped(), weapon_id)

    def draw(image: Surface) -> None:
        left, _, right, _ = box_of(look.art)
        natural = look.style in ("bite", "claw")
        hafted = look.style == "smash" or left < -_SWORD_HILT
        shown = max(56.0, min(100.0 if hafted else inf, (right - left) * look.stretch))
        scale = max(1, round(size * UNITS / shown * (0.95 if natural else 1.25)))
        whole = sprite(look.art, scale, "red", 0 if natural else -45, 1, look.stretch).image
        box = whole.get_bounding_rect()
        place = whole.get_rect(size=box.size, center=image.get_rect().center)
        image.blit(whole, (min(place.x, size - box.width), max(0, place.y)), box)

    return _picture(("icon", look), (size, size), draw)


def shield_icon(size: int) -> Surface:
    return _square("shield", size, lambda: sprite("figures/shield-red", size * UNITS // 56))


def weapon_to_scale(weapon_id: str, size: tuple[int, int], rules: Ruleset | None = None) -> Surface:
    """Lying flat, with the hand always at one place, at a scale that fits the longest pike."""
    look = weapon_look(rules or _shipped(), weapon_id)

    def draw(image: Surface) -> None:
        scale = min(size[0] / (_BUTT + length_for(PIKE_LENGTHS[-1]) + 6), size[1] / 64)
        lying = sprite(look.art, max(1, int(scale * UNITS)), "red", 0, 1, look.stretch)
        image.blit(lying.image, (round(_BUTT * scale) + lying.x, (size[1] - lying.image.get_height()) // 2))

    return _picture(("to scale", look), size, draw)


def thumbnail(level: Level, size: tuple[int, int]) -> Surface:
    """The map with its goals and its fighters but the hidden, in the middle of a transparent picture."""
    level = known_level(level)
    places = tuple((fighter.side, fighter.at) for fighter in level.fighters)

    def draw(image: Surface) -> None:
        board = level.board
        whole = Rect(0, 0, board.width, board.height)
        if not whole or not (box := whole.fit(image.get_rect())):
            return
        tile = box.width / board.width
        if tile < LEAST_DETAILED / 2 or board.width * board.height > _MOST_DETAILED_TILES:
            image.blit(pygame.transform.scale(overview(board), box.size), box)
        else:  # a few sizes serve all thumbnails, so that their sprites are made once
            pixels = next((each for each in (12, 24, 48) if each >= tile), 96)
            painted = paint(board, whole, pixels, 0, decor=level.decor)
            paint_doors(painted, level, pixels)
            image.blit(pygame.transform.smoothscale(painted, box.size), box)
        wash = Surface((int(tile) + 1,) * 2, pygame.SRCALPHA)
        wash.fill(with_alpha(GOLD, 170))
        for x, y in filter(board.__contains__, (tile for objective in level.objectives for tile in objective.goal)):
            image.blit(wash, (box.x + x * tile, box.y + y * tile))
        for side, (x, y) in places:
            if (x, y) in board:
                emblem = sprite(f"marks/emblem-{side}", max(6, round(tile * 1.1)), side)
                image.blit(*emblem.at(box.x + (x + 0.5) * tile, box.y + (y + 0.5) * tile))

    return _picture(("thumbnail", level.map, level.decor, places, level.objectives, level.doors), size, draw)


def ground_swatch(ground: Ground, size: int) -> Surface:
    def draw(image: Surface) -> None:
        image.blit(terrain_swatch(Terrain.OUTDOORS, size), (0, 0))
        if ground != Ground.OPEN:
            # A small swatch shows a part of the pattern, since the whole would be too fine to make out.
            pattern = sprite(f"ground/{ground}", size if size >= _LEAST_PATTERN else 2 * size)
            image.fblits([pattern.at(0, 0)] * 2)
            for angle, (x, y) in CORNERS.items():
                image.blit(*sprite(f"ground/{ground}-edge", size, None, angle).at(x * size, y * size))

    return _picture(("ground", ground), (size, size), draw)


def terrain_swatch(terrain: Terrain | str, size: int) -> Surface:
    def draw(image: Surface) -> None:
        floor = "," if terrain in (Terrain.INDOORS, Terrain.PILLAR) else "."
        level = Level((floor * 3, f"{floor}{terrain}{floor}", floor * 3))
        painted = paint(level.board, Rect(0, 0, 3, 3), size, 0)
        paint_doors(painted, level, size)
        tile = Rect(size, size, size, size)
        if terrain in (Terrain.TREE, Terrain.PILLAR):
            tile = tile.inflate(size * 0.3, size * 0.3).move(0, -size * 0.12)
        image.blit(pygame.transform.smoothscale(painted.subsurface(tile), (size, size)), (0, 0))

    return _picture(("terrain", str(terrain)), (size, size), draw)


def prop_swatch(kind: PropKind, size: int) -> Surface:
    def draw(image: Surface) -> None:
        board = Board(("...", f".{min(PROP_TERRAIN[kind])}.", "..."))
        painted = paint(board, Rect(0, 0, 3, 3), size, 0, decor=Decor(props=(Prop(kind, (1, 1)),)))
        tile = Rect(size, size, size, size).inflate(size * 0.3, size * 0.3).move(0, -size * 0.12)
        image.blit(pygame.transform.smoothscale(painted.subsurface(tile), (size, size)), (0, 0))

    return _picture(("prop", kind), (size, size), draw)


def goal_swatch(side: Side, size: int, kind: str = "hold") -> Surface:
    art = ("marks/goal", 0, 0), (f"marks/goal-{'escape' if kind == 'escape' else 'hold'}", 0, 0)
    return _square(("goal", side, kind), size, lambda: sprite(art, size, side))


def target_mark(size: int, bonus: bool = False) -> Surface:
    """The mark over the target of a slay objective."""
    return _square(
        ("target", bonus), size, lambda: sprite("marks/bonus" if bonus else "marks/quarry", size * UNITS // 36)
    )


def order_icon(action: Action, size: int, colour: Colour = WHITE) -> Surface:
    tint = tuple(colour)
    return _square(("order", action, tint), size, lambda: sprite(f"orders/{action}", size * UNITS // 32, tint))


def mark_icon(name: str, size: int, colour: Colour = WHITE) -> Surface:
    """One of the marks that are drawn like an order's icon: `skull` or `post`."""
    tint = tuple(colour)
    return _square(("mark", name, tint), size, lambda: badges.icon(f"marks/{name}", size, tint))


def die(number: int, ready: bool, size: int) -> Surface:
    return _square(("speed", number, ready), size, lambda: badges.die(number, ready, size * UNITS // 45))


def side_emblem(side: Side, size: int) -> Surface:
    return _square(("emblem", SIDE_COLOURS[side]), size, lambda: sprite(f"marks/emblem-{side}", size, side))


def _square(key: Hashable, size: int, centred: Callable[[], Sprite]) -> Surface:
    return _picture(key, (size, size), lambda image: image.blit(*centred().at(size // 2, size // 2)))


def _picture(key: Hashable, size: tuple[int, int], draw: Callable[[Surface], object]) -> Surface:
    def make() -> Sprite:
        image = Surface((max(0, size[0]), max(0, size[1])), pygame.SRCALPHA)
        if min(size) > 0:
            draw(image)
        return Sprite(image)

    return SPRITES.get((key, size[0]), size[1], make).image
