"""Draws the marks that a screen asks for: some on the floor, and some over the figures."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import pairwise

import pygame
from pygame import Rect, Surface, Vector2

from game.rules.terrain import Tile
from game.ui.board import badges, marks
from game.ui.board.actors import Actor, Actors
from game.ui.board.camera import Camera
from game.ui.board.captions import caption_place
from game.ui.board.figures import FEET, figure, flattened
from game.ui.board.kit_art import look_of
from game.ui.board.lettering import LEAST_LABELLED, outlined, pill
from game.ui.board.palette import BAD, GOLD, INK, SIDE_COLOURS, WHITE, Colour, mix, with_alpha
from game.ui.board.poses import stance
from game.ui.board.reaches import reach_plate, shown_reach
from game.ui.board.sprite_cache import STOCK, Sprite
from game.ui.board.sprites import sprite

_THIN = 80  # the alpha of a wash that names none
_HEAT_STEPS = 12
_PILL_TEXT = 16
_FAINT_LINK = mix(WHITE, INK, 0.25)
_LEAST_TOKEN = 44  # tokens are not drawn for tiles smaller than this


@lru_cache(maxsize=48)
def _wash(colour: Colour, size: int) -> Surface:
    """Not from the stock, whose stand-ins may be a pixel short."""
    image = Surface((size, size), pygame.SRCALPHA)
    image.fill(colour if len(colour) > 3 else with_alpha(colour, _THIN))
    return image


@lru_cache(maxsize=128)
def _dots(tiles: tuple[Tile, ...], stop: int, size: int) -> tuple[list[tuple[int, int]], list[tuple[int, int]]]:
    """The dots of this round's march and of later rounds', in pixels from the middle of the map's first tile."""
    now: list[tuple[int, int]] = []
    later: list[tuple[int, int]] = []
    for index, ((x, y), (to_x, to_y)) in enumerate(pairwise(tiles), 1):
        for share in (0.5, 1) if index > stop else (1 / 3,) if index == stop else (1 / 3, 2 / 3, 1):
            spot = round((x + (to_x - x) * share) * size), round((y + (to_y - y) * share) * size)
            (later if index > stop else now).append(spot)
    return now, later


class Overlays:
    """For one frame."""

    def __init__(self, surface: Surface, camera: Camera, cast: Actors, text_scale: float) -> None:
        self.surface, self.camera, self.cast, self.size = surface, camera, cast, camera.size
        self.near = camera.rect.inflate(4 * camera.size, 4 * camera.size)
        self.text_height = round(_PILL_TEXT * text_scale)
        self.raised: list[tuple[Sprite, Vector2]] = []
        self.taken: list[Rect] = []  # what a caption should keep off, beside the figures

    def below(self, asked: Sequence[marks.Mark]) -> None:
        puppets = self.cast.puppets
        orders = [mark for mark in asked if isinstance(mark, marks.OrderArrow) and mark.fighter in puppets]
        arrows = {pair for mark in orders for pair in ((mark.fighter, mark.foe), (mark.foe, mark.fighter))}
        chosen = {mark.fighter for mark in asked if isinstance(mark, marks.Selected)}
        for mark in asked:
            match mark:
                case marks.Tint():
                    self.tint(mark.tiles, mark.colour)
                case marks.Heat():
                    self.heat(mark)
                case marks.ReachMark() if mark.fighter in puppets:
                    self.reach(puppets[mark.fighter], mark.at or puppets[mark.fighter].at)
        for mark in asked:
            match mark:
                case marks.Outline():
                    self.outline(mark.tiles, mark.colour)
                case marks.Path() if mark.steps:
                    self.path(mark)
                case marks.Link() if mark.fighter in puppets and mark.foe in puppets:
                    if (mark.fighter, mark.foe) not in arrows:
                        self.link(mark)
                case marks.Selected() if mark.fighter in puppets:
                    self.put(sprite("marks/selected", self.size), self.feet(puppets[mark.fighter]))
                case marks.Target() if mark.fighter in puppets:
                    self.put(sprite("marks/targeted", self.size), self.feet(puppets[mark.fighter]))
        # Once somebody is chosen, his order stands out from the others'.
        for order in sorted(orders, key=lambda each: each.fighter in chosen):
            self.order(order, order.faint or (bool(chosen) and order.fighter not in chosen))

    def above(self, asked: Sequence[marks.Mark]) -> None:
        puppets, centre = self.cast.puppets, self.camera.centre_of
        self.taken += [self.put(*each) for each in self.raised]
        for mark in asked:
            match mark:
                case marks.Ghost():
                    self.ghost(mark)
                case marks.Label() if self.size >= LEAST_LABELLED:
                    self.put(outlined(mark.text, max(12, round(self.size * 0.3)), mark.colour), centre(mark.tile))
                case marks.Target() if mark.fighter in puppets:
                    self.put(sprite("marks/target", self.size), centre(puppets[mark.fighter].place))
                case marks.Cursor():
                    self.put(sprite("marks/cursor", self.size), centre(mark.tile))
        for mark in asked:
            match mark:
                case marks.Link() if mark.label and mark.fighter in puppets and mark.foe in puppets:
                    ends = Vector2(centre(puppets[mark.fighter].place)), Vector2(centre(puppets[mark.foe].place))
                    self.caption(mark.label, WHITE, ends[0].lerp(ends[1], 0.5))
                case marks.Pill() if mark.text:
                    self.taken.append(self.camera.rect_of(mark.tile))
                    self.caption(mark.text, mark.colour, Vector2(centre(mark.tile)))

    def put(self, picture: Sprite, at: Vector2 | tuple[int, int]) -> Rect:
        if self.near.collidepoint(at):
            return self.surface.blit(*picture.at(at[0], at[1]))
        return Rect()

    def feet(self, man: Actor) -> Vector2:
        return Vector2(self.camera.centre_of((man.place[0], man.place[1] + FEET)))

    def stroke(self, start: Vector2, end: Vector2, ink: Colour, weight: float) -> None:
        if start != end and self.camera.rect.clipline(start, end):
            width = max(1, round(self.size * weight / 46))
            pygame.draw.aaline(self.surface, INK, start, end, width + 2)
            pygame.draw.aaline(self.surface, ink, start, end, width)

    def tint(self, tiles: Collection[Tile], colour: Colour) -> None:
        wash, size, (left, top) = _wash(colour, self.size), self.size, self.camera.origin
        shows = self.camera.visible().collidepoint
        self.surface.fblits([(wash, (left + x * size, top + y * size)) for x, y in tiles if shows(x, y)])

    def heat(self, mark: marks.Heat) -> None:
        most = max(mark.values.values(), default=0)
        bands: dict[int, list[Tile]] = {}
        for tile, value in mark.values.items():
            if value > 0:
                bands.setdefault(round((value / most) ** 0.6 * _HEAT_STEPS), []).append(tile)
        for band, tiles in bands.items():
            share = band / _HEAT_STEPS
            self.tint(tiles, with_alpha(mix(mark.colour, WHITE, share**3 * 0.45), 45 + 180 * share))

    def outline(self, tiles: Collection[Tile], colour: Colour) -> None:
        inside, size, (left, top) = set(tiles), self.size, self.camera.origin
        width, solid, shows = max(1, round(size / 22)), _wash(with_alpha(colour, 255), size), self.camera.visible()
        level, upright = solid.subsurface(0, 0, size, width), solid.subsurface(0, 0, width, size)
        edges = (
            (0, -1, level, 0, 0),
            (0, 1, level, 0, size - width),
            (-1, 0, upright, 0, 0),
            (1, 0, upright, size - width, 0),
        )
        self.surface.fblits(
            [
                (edge, (left + x * size + across, top + y * size + down))
                for x, y in inside
                if shows.collidepoint(x, y)
                for dx, dy, edge, across, down in edges
                if (x + dx, y + dy) not in inside
            ]
        )

    def reach(self, man: Actor, at: Tile) -> None:
        if reach := shown_reach(self.cast, man, at):
            numbered, centre = self.cast.level.rules.options.ranges, self.camera.centre_of
            plates = {modifier: reach_plate(modifier, self.size, numbered) for modifier in set(reach.values())}
            self.surface.fblits([plates[modifier].at(*centre(tile)) for tile, modifier in reach.items()])
            self.outline([*reach, at], SIDE_COLOURS[man.side])

    def path(self, mark: marks.Path) -> None:
        tiles = [mark.start, *mark.steps]
        stop = tiles.index(mark.stop) if mark.stop in tiles else len(tiles) - 1
        size = round(max(self.size, min(_LEAST_TOKEN, self.size * 1.4)) * (0.78 if mark.faint else 1))
        ink = mix(WHITE, INK, 0.15) if mark.faint else WHITE
        now, later = sprite("marks/dot", size, ink), sprite("marks/dot", round(size * 0.65), mix(ink, INK, 0.3))
        left, top = self.camera.centre_of((0, 0))
        for dot, spots in zip((now, later), _dots(tuple(tiles), stop, self.size), strict=True):
            image, x, y = dot.moved(left, top)
            self.surface.fblits([(image, (x + across, y + down)) for across, down in spots])
        if stop:
            end_mark = sprite("marks/halt", size, BAD) if mark.halted else sprite("marks/stop", size, ink)
            self.taken.append(self.put(end_mark, self.camera.centre_of(tiles[stop])))

    def link(self, mark: marks.Link) -> None:
        start, end = self.feet(self.cast.puppets[mark.fighter]), self.feet(self.cast.puppets[mark.foe])
        if mark.strong:
            self.stroke(start, end, GOLD, 2)
        elif self.near.collidepoint(start):
            pygame.draw.aaline(self.surface, _FAINT_LINK, start, end, max(1, self.size // 60))

    def order(self, mark: marks.OrderArrow, quiet: bool) -> None:
        """The shaft lies on the floor. The token and the head are kept for later, to go over the figures."""
        man, foe = self.cast.puppets[mark.fighter], self.cast.puppets.get(mark.foe or "")
        ink = mix(SIDE_COLOURS[man.side], WHITE, 0.55) if quiet else GOLD
        size = max(min(_LEAST_TOKEN, 2 * self.size), round(self.size * (0.74 if quiet else 0.9)))
        start = Vector2(self.camera.centre_of(man.place))
        spot = start + Vector2(0.38 * man.facing, 0.14) * self.size
        if foe and foe.place != man.place and foe.id in man.foes:
            line = Vector2(self.camera.centre_of(foe.place)) - start
            along, span = line.normalize(), line.length()
            # To his right of the line, so that two who aim at each other do not share a track.
            start += along.rotate(90) * self.size * 0.16
            spot = start + along * min(span * 0.44, self.size * 0.66)
            tip = start + along * max(span - self.size * 0.42, span * 0.44 + size * 0.33)
            self.stroke(spot, tip - along * size * 0.1, ink, 1.3 if quiet else 2.6)
            self.raised.append((sprite("marks/arrowhead", size, ink, round(along.as_polar()[1] / 3) * 3), tip))
        self.raised.append((badges.token(mark.action, size, ink, quiet), spot))

    def ghost(self, mark: marks.Ghost) -> None:
        look = look_of(self.cast.level.rules, mark.kit, mark.side)

        def make() -> Sprite:
            base = sprite(f"figures/base-{mark.side}", self.size, mark.side)
            whole = flattened([base, *figure(look, stance(look), self.size)])
            whole.image.set_alpha(150)
            return whole

        self.put(
            STOCK.get(("ghost", look), self.size, make), self.camera.centre_of((mark.tile[0], mark.tile[1] + FEET))
        )

    def caption(self, text: str, colour: Colour, near: Vector2) -> None:
        if not self.camera.rect.inflate(self.size, self.size).collidepoint(near):
            return
        image = pill(text, self.text_height, colour).image
        box = caption_place(self.camera, image.get_rect(center=near), self.cast.sides(), self.taken)
        if not box.inflate(self.size * 1.5, self.size * 1.5).collidepoint(near):
            self.stroke(near, Vector2(box.center), colour, 1)
            self.put(sprite("marks/dot", self.size, colour), near)
        self.taken.append(self.surface.blit(image, box))
