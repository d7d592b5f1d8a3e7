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
_LOW, _RAISED = 0.4, 0.06  # a plate's top, in tiles below the middle of his tile: under his base, or over his legs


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
    """A plate lies under its fighter, or if a face is there over his legs, or above a small one.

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
        image = badges.plate(name, actor.side, actor.health, actor.kit.health, expected, ready, plate_size).image
        place = image.get_rect(midtop=(x, y + size * _LOW))
        height = _height(actor.look)
        over = place.move_to(bottom=y + size * (FEET - height))
        if place.collidelist(faces) >= 0 and height < _HIDDEN_BY_PLATE and over.collidelist(faces) < 0:
            place = over
        elif place.collidelist(faces) >= 0:
            place.top = round(y + size * _RAISED)
            if place.colliderect(plates.faces[actor.id]):  # a beast carries its head low
                place.top = plates.faces[actor.id].bottom
        plates.places[actor.id] = place
        plates.bodies[actor.id] = Rect(x - size * 0.32, y + size * (FEET - height), size * 0.64, size * (height + 0.08))
        plates.blits.append((image, (place.x, place.y)))
    return plates


def tag_place(
    plates: Plates, actor: Actor, forms: Iterable[Sprite], taken: Sequence[Rect], lines: Sequence[Rect], bounds: Rect
) -> tuple[Sprite, Rect] | None:
    """The first of a tag's `forms` that has a place by its fighter, and that place.

    It covers no face and nothing `taken`. In the open it stands by his head, off the `lines` of arrows. In a
    crowd it lies on his chest, where it cannot be taken for a neighbour's.
    """
    body, face, plate = plates.bodies[actor.id], plates.faces[actor.id], plates.places[actor.id]
    solid = [*plates.faces.values(), *plates.places.values(), *taken]
    others = [each.inflate(body.w // 2, 0) for id_, each in plates.bodies.items() if id_ != actor.id]
    crowded = [*solid, *others, *lines]
    in_rank = [*solid, *(other for other in others if abs(other.centery - body.centery) < body.h // 2)]
    form = None
    for form in forms:
        box = form.image.get_rect()
        for place in _open_places(box, body, actor.facing):
            if bounds.contains(place) and place.collidelist(crowded) < 0:
                return form, place
        for place in _close_places(box, face, plate, beast=actor.look.arm is None):
            if place.collidelist(in_rank) < 0:
                return form, place
    if form:  # the smallest, over the start of his own plate
        place = form.image.get_rect(bottomleft=plate.bottomleft)
        if place.collidelist([*plates.faces.values(), *taken]) < 0:
            return form, place
    return None


def _close_places(box: Rect, face: Rect, plate: Rect, beast: bool) -> Iterator[Rect]:
    """On a man's chest or over a beast's back, and under the plate."""
    yield (
        box.move_to(midbottom=(plate.centerx, face.top)) if beast else box.move_to(midtop=(plate.centerx, face.bottom))
    )
    yield box.move_to(midtop=plate.midbottom)


def _open_places(box: Rect, body: Rect, facing: int) -> Iterator[Rect]:
    """Behind his head, over it, and before it."""
    level, body = body.top + body.h * 0.32, body.inflate(box.h // 3, 0)
    left, right = box.move_to(midright=(body.left, level)), box.move_to(midleft=(body.right, level))
    yield left if facing > 0 else right
    yield box.move_to(midbottom=(body.centerx, body.top - box.h // 6))
    yield right if facing > 0 else left
