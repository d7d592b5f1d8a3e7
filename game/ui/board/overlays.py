"""Draws the marks that a screen asks for: some on the floor, and some over the figures."""

from collections.abc import Callable, Collection, Sequence
from functools import lru_cache, partial
from itertools import pairwise
from typing import assert_never

import pygame
from pygame import Rect, Surface, Vector2

from game.rules.ground import EXTENDED
from game.rules.terrain import Tile, distance
from game.ui.board import badges, marks
from game.ui.board.actors import Actor, Actors
from game.ui.board.arrows import arrow, course
from game.ui.board.camera import Camera
from game.ui.board.captions import caption_place
from game.ui.board.figures import FEET, ghost
from game.ui.board.kit_art import look_of
from game.ui.board.lettering import LEAST_LABELLED, outlined, pill
from game.ui.board.palette import BAD, GOLD, INK, SIDE_COLOURS, WHITE, Colour, mix, with_alpha
from game.ui.board.plates import Plates, tag_place
from game.ui.board.reaches import reach_plate, shown_reach
from game.ui.board.sprite_cache import SPRITES, Blit, Sprite
from game.ui.board.sprites import UNITS, sprite

Draw = Callable[[], object]

_DEFAULT_ALPHA = 80  # for a tint whose colour has no alpha
_HEAT_STEPS = 12
_PILL_TEXT = 16
_TAG_HEIGHT, _LEAST_TAG = 25, 17  # units
_FAINT_LINK = mix(WHITE, INK, 0.25)
_LEAST_TOKEN = 44  # tokens are not drawn for tiles smaller than this


@lru_cache(maxsize=48)
def _flat_tile(colour: Colour, size: int) -> Surface:
    """A tile of flat colour. It bypasses the sprite cache, whose placeholders may be a pixel too small."""
    image = Surface((size, size), pygame.SRCALPHA)
    image.fill(colour if len(colour) > 3 else with_alpha(colour, _DEFAULT_ALPHA))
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
    """Draws the marks of one frame: call `draw_below`, draw the figures, then call `draw_above`."""

    def __init__(
        self, surface: Surface, camera: Camera, actors: Actors, text_scale: float, asked: Sequence[marks.Mark]
    ) -> None:
        self.surface, self.camera, self.actors, self.size = surface, camera, actors, camera.size
        self.near = camera.rect.inflate(4 * camera.size, 4 * camera.size)
        self.text_height = round(_PILL_TEXT * text_scale)
        self.tag_height = round(max(_LEAST_TAG * text_scale, min(_TAG_HEIGHT * text_scale, self.size * 0.27)))
        self.occupied: list[Rect] = []  # what a caption should keep off, besides the figures
        # Drawing calls by layer, from the bottom up. The figures go between `lines` and `over_figures`.
        self.tints: list[Draw] = []
        self.lines: list[Draw] = []
        self.over_figures: list[Draw] = []
        self.captions: list[Draw] = []
        self.under_faces: list[Draw] = []
        self.reaches: list[tuple[Actor, Tile]] = []
        self.aims: list[marks.Aim] = []
        self.tags: list[marks.Tag] = []
        self.arrowed: set[tuple[str | None, str | None]] = set()  # pairs whose link is replaced by an arrow
        for mark in asked:
            self.add(mark)

    def add(self, mark: marks.Mark) -> None:
        """Queue the mark's drawing in its layers. A mark for a fighter who is not on the board is ignored."""
        by_id, centre = self.actors.by_id, self.camera.centre_of
        match mark:
            case marks.Tint():
                self.tints.append(partial(self.tint, mark.tiles, mark.colour))
            case marks.Heat():
                self.tints.append(partial(self.heat, mark))
            case marks.ReachMark():
                if actor := by_id.get(mark.fighter):
                    self.reaches.append((actor, mark.at or actor.at))
                    self.tints.append(partial(self.reach, *self.reaches[-1]))
            case marks.Outline():
                self.lines.append(partial(self.outline, mark.tiles, mark.colour))
            case marks.Path():
                if mark.steps:
                    self.lines.append(partial(self.path, mark))
                if mark.label and mark.stop and not mark.faint and self.size >= _LEAST_TOKEN:
                    self.under_faces.append(partial(self.stop_label, mark.label, mark.stop))
            case marks.Link():
                if (actor := by_id.get(mark.fighter)) and (foe := by_id.get(mark.foe)):
                    self.lines.append(partial(self.link, mark))
                    if mark.label:
                        middle = Vector2(centre(actor.place)).lerp(centre(foe.place), 0.5)
                        self.captions.append(partial(self.caption, mark.label, WHITE, middle))
            case marks.Selected():
                if actor := by_id.get(mark.fighter):
                    self.lines.append(partial(self.put, sprite("marks/selected", self.size), self.feet(actor)))
            case marks.Target():
                if actor := by_id.get(mark.fighter):
                    self.lines.append(partial(self.put, sprite("marks/targeted", self.size), self.feet(actor)))
            case marks.Aim():
                if {mark.fighter, mark.foe} <= by_id.keys() and 0 < distance((0, 0), self.span(mark)) <= EXTENDED:
                    self.aims.append(mark)
                    self.arrowed |= {(mark.fighter, mark.foe), (mark.foe, mark.fighter)}
            case marks.Tag():
                self.tags.append(mark)
            case marks.Wounds():
                pass  # it is part of his plate
            case marks.Threatened():
                self.tints.append(partial(self.threatened, mark))
            case marks.Ghost():
                self.over_figures.append(partial(self.ghost, mark))
            case marks.Label():
                self.over_figures.append(partial(self.label, mark))
            case marks.Badge():
                self.over_figures.append(partial(self.badge, mark))
            case marks.Arrow():
                self.over_figures.append(partial(self.straight_arrow, mark))
            case marks.Cursor():
                self.lines.append(partial(self.put, sprite("marks/cursor", self.size), centre(mark.tile)))
            case marks.Pill():
                if mark.text:
                    self.captions.append(partial(self.pill, mark))
            case _:
                assert_never(mark)

    def draw_below(self) -> None:
        for draw in self.tints + self.lines:
            draw()

    def draw_above(self, plates: Plates) -> None:
        """Each face is copied before arrows and labels are drawn, and put back over them."""
        draws: list[Draw] = [*(partial(self.aim, aim) for aim in self.aims), *self.under_faces]
        clip = self.surface.get_clip()
        showing = [face.clip(clip) for face in plates.faces.values()] if draws else []
        faces = [(self.surface.subsurface(face).copy(), face) for face in showing if face]
        for draw in draws:
            draw()
        self.surface.fblits(faces)
        for draw in self.over_figures:
            draw()
        self.surface.fblits(plates.blits)
        self.surface.fblits(self.laid_tags(plates))
        if self.captions:
            self.occupied += [*(Rect(at, image.size) for image, at in plates.tags), *plates.places.values()]
        for draw in self.captions:
            draw()

    def find_reaches(self) -> None:
        """Ahead of drawing."""
        with SPRITES.charged():
            for actor, at in self.reaches:
                shown_reach(self.actors, actor, at)

    def make_arrows(self) -> bool:
        """Have their sprites made ahead of drawing. False if the time for sprites ran out first."""
        for aim in self.aims:
            if SPRITES.out_of_time:
                return False
            arrow(*self.span(aim), aim.style, self.actors.by_id[aim.fighter].side, self.size)
        return True

    def laid_tags(self, plates: Plates) -> list[Blit]:
        if plates.tags_for != (self.tags, self.aims):
            placeholders, plates.tags = SPRITES.placeholders, self.lay_tags(plates)
            plates.tags_for = (self.tags, self.aims) if placeholders == SPRITES.placeholders else None
        return plates.tags

    def lay_tags(self, plates: Plates) -> list[Blit]:
        """A tag that stands off its fighter has a tail, to say whose it is."""
        lines, taken, blits = [dot for aim in self.aims for dot in self.dots_along(aim)], list[Rect](), list[Blit]()
        for mark in self.tags:
            if mark.fighter not in plates.places or (self.size < _LEAST_TOKEN and mark.style == "quiet"):
                continue
            forms = (badges.tag(mark.art, text, mark.style, self.tag_height) for text in mark.texts)
            actor, body = self.actors.by_id[mark.fighter], plates.bodies[mark.fighter]
            if found := tag_place(plates, actor, forms, taken, lines, self.camera.rect, mark.style == "quiet"):
                form, place = found
                for off, angle, end in (
                    (place.right < body.centerx, 0, place.midright),
                    (place.left > body.centerx, 180, place.midleft),
                    (place.bottom <= body.top, 90, (body.centerx, place.bottom)),
                    (place.top >= body.bottom, 270, (body.centerx, place.top)),
                ):
                    if off:
                        blits.append(badges.tag_tail(mark.style, self.tag_height, angle).at(*end))
                        break
                blits.append((form.image, (place.x, place.y)))
                taken.append(place)
        return blits

    def threatened(self, mark: marks.Threatened) -> None:
        colour, is_visible = SIDE_COLOURS[mark.side], self.camera.visible().collidepoint
        self.tint(mark.march, with_alpha(mix(colour, INK, 0.5), 135))
        cross = sprite("marks/threat", self.size, colour)
        self.surface.fblits([cross.at(*self.camera.centre_of(tile)) for tile in mark.reach if is_visible(tile)])
        self.outline(mark.march, colour)

    def label(self, mark: marks.Label) -> None:
        if self.size >= LEAST_LABELLED:
            text = outlined(mark.text, max(12, round(self.size * 0.3)), mark.colour)
            self.put(text, self.camera.centre_of(mark.tile))

    def pill(self, mark: marks.Pill) -> None:
        self.occupied.append(self.camera.rect_of(mark.tile))
        self.caption(mark.text, mark.colour, Vector2(self.camera.centre_of(mark.tile)))

    def badge(self, mark: marks.Badge) -> None:
        if self.size >= LEAST_LABELLED:
            picture = pill(mark.text, round(self.text_height * 0.85), mark.colour)
            self.occupied.append(self.put(picture, self.camera.centre_of(mark.at)))

    def straight_arrow(self, mark: marks.Arrow) -> None:
        if mark.start != mark.end:
            start, end = Vector2(self.camera.centre_of(mark.start)), Vector2(self.camera.centre_of(mark.end))
            along = (end - start).normalize() * self.size
            tip = end - along * 0.5
            for tail in (tip - along.rotate(-28) * 0.32, tip - along.rotate(28) * 0.32, start + along * 0.1):
                self.stroke(tail, tip, mark.colour, 2.5)

    def put(self, picture: Sprite, at: Vector2 | tuple[int, int]) -> Rect:
        if self.near.collidepoint(at):
            return self.surface.blit(*picture.at(at[0], at[1]))
        return Rect()

    def feet(self, actor: Actor) -> Vector2:
        return Vector2(self.camera.centre_of((actor.place[0], actor.place[1] + FEET)))

    def stroke(self, start: Vector2, end: Vector2, colour: Colour, weight: float) -> None:
        if start != end and self.camera.rect.clipline(start, end):
            width = max(1, round(self.size * weight / 46))
            pygame.draw.aaline(self.surface, INK, start, end, width + 2)
            pygame.draw.aaline(self.surface, colour, start, end, width)

    def tint(self, tiles: Collection[Tile], colour: Colour) -> None:
        flat, size, (left, top) = _flat_tile(colour, self.size), self.size, self.camera.origin
        is_visible = self.camera.visibility_test()
        self.surface.fblits([(flat, (left + x * size, top + y * size)) for x, y in tiles if is_visible(x, y)])

    def heat(self, mark: marks.Heat) -> None:
        most = max(mark.values.values(), default=0)
        steps: dict[int, list[Tile]] = {}
        for tile, value in mark.values.items():
            if value > 0:
                steps.setdefault(round((value / most) ** 0.6 * _HEAT_STEPS), []).append(tile)
        for step, tiles in steps.items():
            share = step / _HEAT_STEPS
            self.tint(tiles, with_alpha(mix(mark.colour, WHITE, share**3 * 0.45), 45 + 180 * share))

    def outline(self, tiles: Collection[Tile], colour: Colour) -> None:
        inside, size, (left, top) = set(tiles), self.size, self.camera.origin
        width, solid, is_visible = (
            max(1, round(size / 22)),
            _flat_tile(with_alpha(colour, 255), size),
            self.camera.visibility_test(),
        )
        horizontal, vertical = solid.subsurface(0, 0, size, width), solid.subsurface(0, 0, width, size)
        edges = (
            (0, -1, horizontal, 0, 0),
            (0, 1, horizontal, 0, size - width),
            (-1, 0, vertical, 0, 0),
            (1, 0, vertical, size - width, 0),
        )
        self.surface.fblits(
            [
                (edge, (left + x * size + across, top + y * size + down))
                for x, y in inside
                if is_visible(x, y)
                for dx, dy, edge, across, down in edges
                if (x + dx, y + dy) not in inside
            ]
        )

    def reach(self, actor: Actor, at: Tile) -> None:
        if reach := shown_reach(self.actors, actor, at):
            numbered, centre = self.actors.level.rules.options.ranges, self.camera.centre_of
            plates = {modifier: reach_plate(modifier, self.size, numbered) for modifier in set(reach.values())}
            self.surface.fblits([plates[modifier].at(*centre(tile)) for tile, modifier in reach.items()])
            self.outline([*reach, at], SIDE_COLOURS[actor.side])

    def path(self, mark: marks.Path) -> None:
        tiles = [mark.start, *mark.steps]
        stop = tiles.index(mark.stop) if mark.stop in tiles else len(tiles) - 1
        size = round(max(self.size * 0.75, min(_LEAST_TOKEN, self.size * 1.4)) * (0.78 if mark.faint else 1))
        colour = mix(mark.colour, INK, 0.15) if mark.faint else mark.colour
        now, later = sprite("marks/dot", size, colour), sprite("marks/dot", round(size * 0.65), mix(colour, INK, 0.3))
        left, top = self.camera.centre_of((0, 0))
        for dot, spots in zip((now, later), _dots(tuple(tiles), stop, self.size), strict=True):
            image, x, y = dot.moved(left, top)
            self.surface.fblits([(image, (x + across, y + down)) for across, down in spots])
        if stop:
            end_mark = (
                sprite("marks/halt", round(size * 0.8), BAD) if mark.halted else sprite("marks/stop", size, colour)
            )
            self.occupied.append(self.put(end_mark, self.camera.centre_of(tiles[stop])))

    def stop_label(self, text: str, tile: Tile) -> None:
        height = round(self.text_height * 0.75)
        at = Vector2(self.camera.centre_of(tile)) + Vector2(0, self.size * 0.18 + height / 2)
        self.occupied.append(self.put(outlined(text, height, WHITE), at))

    def link(self, mark: marks.Link) -> None:
        if (mark.fighter, mark.foe) in self.arrowed:
            return
        start, end = self.feet(self.actors.by_id[mark.fighter]), self.feet(self.actors.by_id[mark.foe])
        if mark.strong:
            self.stroke(start, end, GOLD, 2)
        elif self.near.collidepoint(start):
            pygame.draw.aaline(self.surface, _FAINT_LINK, start, end, max(1, self.size // 60))

    def aim(self, mark: marks.Aim) -> None:
        actor, (across, down) = self.actors.by_id[mark.fighter], self.span(mark)
        self.put(arrow(across, down, mark.style, actor.side, self.size), self.camera.centre_of(actor.at))
        if mark.action:
            start, middle, _, tip = (Vector2(dot.center) for dot in self.dots_along(mark))
            if start.distance_to(tip) > self.size:
                self.put(badges.token(mark.action, round(self.size * 0.7), GOLD), middle)

    def span(self, mark: marks.Aim) -> Tile:
        (x, y), (foe_x, foe_y) = self.actors.by_id[mark.fighter].at, self.actors.by_id[mark.foe].at
        return foe_x - x, foe_y - y

    def dots_along(self, mark: marks.Aim) -> list[Rect]:
        """Small squares on an arrow: at its start, its middle, between that and its tip, and at its tip."""
        origin = Vector2(self.camera.centre_of(self.actors.by_id[mark.fighter].at))
        start, bend, tip = (origin + point * self.size / UNITS for point in course(*self.span(mark)))
        middle, dot = bend.lerp(start.lerp(tip, 0.5), 0.5), Rect(0, 0, self.size // 5, self.size // 5)
        points = start, middle, middle.lerp(tip, 0.5), tip
        return [dot.move_to(center=point) if self.near.collidepoint(point) else Rect() for point in points]

    def ghost(self, mark: marks.Ghost) -> None:
        look = look_of(self.actors.level.rules, mark.kit, mark.side, mark.face)
        self.put(ghost(look, self.size), self.camera.centre_of((mark.tile[0], mark.tile[1] + FEET)))

    def caption(self, text: str, colour: Colour, near: Vector2) -> None:
        if not self.camera.rect.inflate(self.size, self.size).collidepoint(near):
            return
        image = pill(text, self.text_height, colour).image
        box = caption_place(self.camera, image.get_rect(center=near), self.actors.sides(), self.occupied)
        if not box.inflate(self.size * 1.5, self.size * 1.5).collidepoint(near):
            self.stroke(near, Vector2(box.center), colour, 1)
            self.put(sprite("marks/dot", self.size, colour), near)
        self.occupied.append(self.surface.blit(image, box))
