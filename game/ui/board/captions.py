"""Finds a place for a caption where it hides nobody."""

from collections.abc import Iterable, Sequence

from pygame import Rect, Vector2

from game.rules.terrain import Tile
from game.ui.board.camera import Camera

_PIXELS_A_STEP = 4  # covering so many square pixels is as bad as lying one pixel further off


def caption_place(camera: Camera, wanted: Rect, figures: Iterable[Tile], others: Sequence[Rect]) -> Rect:
    """The nearest place in view that covers no figure and none of the others, or else the one that covers least."""
    size, near = camera.size, Vector2(wanted.center)
    body = Rect(camera.origin, (size, size)).inflate(0, size * 0.26).move(0, -size * 0.07)
    shows = camera.visibility_test()
    taken = [*(body.move(x * size, y * size) for x, y in figures if shows(x, y)), *others]
    clear, bounds = size * 0.6 + wanted.height / 2 + 2, camera.rect.inflate(-6, -6)
    downs = [sign * (clear + size * step / 2) for step in range(6) for sign in (1, -1.14)]
    places = [wanted.move(wanted.width * side, down) for down in downs for side in (0, -0.4, 0.4)]
    places += [wanted.move(way * (wanted.width / 2 + size * step), 0) for step in (0.6, 1.1, 2.1) for way in (1, -1)]
    best, least = wanted, float("inf")
    for place in (place.clamp(bounds) for place in places):
        if (cost := near.distance_to(place.center)) < least:
            covered = (place.clip(taken[index]) for index in place.collidelistall(taken))
            if (cost := cost + sum(part.w * part.h for part in covered) / _PIXELS_A_STEP) < least:
                best, least = place, cost
    return best
