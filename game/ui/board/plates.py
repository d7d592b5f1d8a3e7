"""Where each fighter's face is, and where his plate and tags go so that they cover nobody's."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from pygame import Rect

from game.ui.board import badges
from game.ui.board.actors import Actor, Actors
from game.ui.board.camera import Camera
from game.ui.board.figures import FEET
from game.ui.board.kit_art import Look
from game.ui.board.sprite_cache import Blit, Sprite
from game.ui.board.sprites import UNITS, box_of

_LEAST_PLATED = 20  # pixels a tile
_LARGEST = 96  # units a tile, beyond which a plate grows no more
_FACE, _FACE_SIZE = (1, -67), (36, 32)  # in the art's units, from between a man's feet
_MAN_HEIGHT, _HIDDEN_BY_PLATE = 1.02, 0.6  # tiles
_LOW = 0.4  # in tiles below the middle of his tile: the top of a plate under his base
_HELMET = 0.18  # tiles by which a man's headgear rises above his face


@dataclass
class Plates:
    """Of the fighters in view, by id."""

    faces: dict[str, Rect] = field(default_factory=dict)
    bodies: dict[str, Rect] = field(default_factory=dict)
    places: dict[str, Rect] = field(default_factory=dict)
    blits: list[Blit] = field(default_factory=list)
    tags: list[Blit] = field(default_factory=list)
    tags_for: object = None  # the marks that `tags` were laid out for


def face_of(camera: Camera, actor: Actor) -> Rect:
    look, (x, y) = actor.look, camera.centre_of((actor.place[0], actor.place[1] + FEET))
    (across, down), scale = _FACE if look.arm else look.joint, camera.size * look.bulk / UNITS
    face = Rect(0, 0, _FACE_SIZE[0] * scale, _FACE_SIZE[1] * scale)
    face.center = round(x + across * scale * actor.facing), round(y + down * scale)
    return face


def _height(look: Look) -> float:
    """In tiles."""
    return look.bulk * (_MAN_HEIGHT if look.arm else -box_of(look.body)[1] / UNITS)


def plated(actor: Actor) -> object:
    """All of him that plates and tags depend on. Most frames of an animation change only his pose."""
    return actor.id, actor.at, actor.shift, actor.facing, actor.opacity, actor.health, _is_ready(actor)


def _is_ready(actor: Actor) -> bool:
    return actor.ready.get(actor.foe or "", any(actor.ready.values()))


def lay_plates(camera: Camera, actors: Actors, wounds: Mapping[str, float], text_scale: float) -> Plates:
    """A plate lies under its fighter, or if a head is there slim over his legs, or above a small one.

    `wounds` are hatched on his bar.
    """
    plates, size, near = Plates(), camera.size, camera.visible().inflate(2, 2)
    columns, rows = range(near.left, near.right), range(near.top, near.bottom)  # a draft's tile may overflow a Rect
    shown = [
        each for each in actors.by_id.values() if each.opacity == 1 and each.at[0] in columns and each.at[1] in rows
    ]
    if size < _LEAST_PLATED:
        return plates
    plates.faces = {actor.id: face_of(camera, actor) for actor in shown}
    faces, plate_size = list(plates.faces.values()), min(size, round(_LARGEST * text_scale))
    for actor in shown:
        x, y = camera.centre_of(actor.place)
        ready = _is_ready(actor)
        expected = round(2 * wounds.get(actor.id, 0)) / 2
        name = actors.names.get(actor.id, "")
        place = Rect((0, 0), badges.plate_size(plate_size)).move_to(midtop=(x, y + size * _LOW))
        slim, height = place.collidelist(faces) >= 0, _height(actor.look)
        image = badges.plate(name, actor.side, actor.health, actor.kit.health, expected, ready, plate_size, slim).image
        over = image.get_rect(midbottom=(x, y + size * (FEET - height)))
        if slim and height < _HIDDEN_BY_PLATE and over.collidelist(faces) < 0:
            place = over
        elif slim:
            helmet = faces[place.collidelist(faces)].top - round(size * _HELMET)
            place = image.get_rect(midbottom=(x, min(place.top, helmet)))
            if place.colliderect(plates.faces[actor.id]):  # a beast carries its head low
                place.top = plates.faces[actor.id].bottom
        plates.places[actor.id] = place
        plates.bodies[actor.id] = Rect(x - size * 0.32, y + size * (FEET - height), size * 0.64, size * (height + 0.08))
        plates.blits.append((image, (place.x, place.y)))
    return plates


def tag_place(
    plates: Plates,
    actor: Actor,
    forms: Iterable[Sprite],
    taken: Sequence[Rect],
    lines: Sequence[Rect],
    bounds: Rect,
    minor: bool,
) -> tuple[Sprite, Rect] | None:
    """The first of a tag's `forms` that has a place by its fighter, and that place. The last form is a bare icon.

    It covers no figure and nothing `taken`, and keeps off the `lines` of arrows if it can. Only where he is hemmed in
    does a form no wider than his plate lie at his waist, and a `minor` tag gives up its words first.
    """
    body, plate = plates.bodies[actor.id], plates.places[actor.id]
    faces, near = [*plates.faces.values(), *taken], body.inflate(8 * body.w, 2 * body.h)
    others = [each.inflate(body.w // 3, 0) for id_, each in plates.bodies.items() if id_ != actor.id]
    solid = [each for each in (*faces, *plates.places.values(), *others) if near.colliderect(each)]

    def in_the_open(form: Sprite) -> Rect | None:
        places = _open_places(form.image.get_rect(), body, plate, actor.facing)
        free = [place for place in places if bounds.contains(place) and place.collidelist(solid) < 0]
        return min(free, key=lambda place: place.collidelist(lines) >= 0, default=None)

    def at_the_waist(form: Sprite) -> Rect | None:
        box = form.image.get_rect(bottom=plate.top + 1)
        places = box.move_to(centerx=plate.centerx), box.move_to(left=plate.left), box.move_to(right=plate.right)
        return next((place for place in places if box.w <= plate.w and place.collidelist(faces) < 0), None)

    tried = []
    for form in forms:
        tried.append(form)
        is_icon = form.image.width < 1.5 * form.image.height
        for each in tried[:-1] if is_icon and not minor else ():
            if place := at_the_waist(each):
                return each, place
        if place := in_the_open(form):
            return form, place
    icon = tried[-1]
    place = at_the_waist(icon) or icon.image.get_rect(bottomleft=plate.bottomleft)
    return (icon, place) if place.collidelist(faces) < 0 else None


def _open_places(box: Rect, body: Rect, plate: Rect, facing: int) -> Iterator[Rect]:
    """Behind his head, over it, behind his waist, before his head, and under his plate."""
    wide, gap = body.inflate(box.h // 3, 0), box.h // 4

    def beside(side: int, share: float) -> Rect:
        level = body.top + body.h * share
        return box.move_to(midleft=(wide.right, level)) if side > 0 else box.move_to(midright=(wide.left, level))

    over = box.move_to(midbottom=(body.centerx, body.top - gap))
    under = box.move_to(midtop=(body.centerx, max(plate.bottom, body.bottom) + gap))
    yield from (beside(-facing, 0.32), over, beside(-facing, 0.62), beside(facing, 0.32), beside(facing, 0.62), under)
    for place in (over, under) if box.w > plate.w else ():
        yield from (place.move_to(left=plate.left), place.move_to(right=plate.right))
