"""Lays out both sides' fighters: bases first, then figures from the back row to the front."""

from game.rules.level import SIDES
from game.ui.board.actors import Actors
from game.ui.board.camera import Camera
from game.ui.board.figures import FEET
from game.ui.board.sprite_cache import Blit
from game.ui.board.sprites import sprite

_LEAST_FIGURE = 12  # pixels a tile, below which a fighter is his side's emblem
_OVERHANG = 3  # tiles by which a figure and his weapon may stick out of his own


def fighter_blits(camera: Camera, actors: Actors, animating: bool = False) -> list[Blit]:
    """While many are `animating`, some change their pose only in every other frame."""
    size, (left, top) = camera.size, camera.origin
    near = camera.visible().inflate(2 * _OVERHANG, 2 * _OVERHANG)
    first, last, highest, lowest, half = near.left, near.right, near.top, near.bottom, size // 2
    placed = [
        (top + round(y * size) + half, left + round(x * size) + half, actor)
        for actor in actors.by_id.values()
        for x, y in [actor.place]
        if first <= x < last and highest <= y < lowest
    ]
    placed.sort(key=lambda each: (each[0] + (half if each[2].lift[0] else 0), each[1]))
    if size < _LEAST_FIGURE:
        emblems = {side: sprite(f"marks/emblem-{side}", size + 4, side) for side in SIDES}
        return [emblems[actor.side].at(x, y) for y, x, actor in placed]
    bases = {side: sprite(f"figures/base-{side}", size, side) for side in SIDES}
    feet = round(size * FEET)
    goals = sorted(actors.level.objectives, key=lambda goal: not goal.bonus)
    targets = {actors.level.target_of(goal): "marks/bonus" if goal.bonus else "marks/quarry" for goal in goals}
    under, figures, over = [], [], []
    for y, x, actor in placed:
        if actor.health > 0 and actor.opacity == 1:
            under.append(bases[actor.side].at(x, y + feet))
        x, y = x + round(actor.lift[0] * size), y + feet + round(actor.lift[1] * size)
        if actor.stride and not any(actor.shift):
            under.append(sprite("figures/shadow", size).at(x, y))
        figures += [(image, (x + across, y + down)) for image, across, down in actor.parts(size, animating)]
        if actor.id in targets and actor.health > 0:
            over.append(
                sprite(targets[actor.id], max(size, 40)).at(
                    x, y - size * 1.04 * (actor.look.bulk if actor.look.arm else max(1, actor.look.bulk * 0.8))
                )
            )
    return under + figures + over
