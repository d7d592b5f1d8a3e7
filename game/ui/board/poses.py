"""How a figure stands. Lengths are in units from between his feet, and angles are clockwise as he faces right."""

from functools import lru_cache
from math import atan2, cos, degrees, hypot, radians, sin
from typing import NamedTuple

from game.rules.terrain import Tile
from game.ui.board.kit_art import Look
from game.ui.board.sprites import UNITS

_ON_GUARD = {"thrust": -6, "cut": -30, "smash": -42}  # from the line to the foe
_CARRIED = -60
_CHEST = -44
_BODY_RADIUS = 47
_POLE_GRIP = 20  # a grip this wide means a haft, which can slide back through the hands


class Pose(NamedTuple):
    x: float  # of the weapon hand
    y: float
    angle: float  # of the weapon
    choke: float = 0  # how far the haft has slid back
    lean: float = 0  # of the whole body
    guard: float = 0  # how far the shield or the off hand is pushed forward, from 0 to 1

    def towards(self, other: "Pose", share: float) -> "Pose":
        return Pose(*(a + (b - a) * share for a, b in zip(self, other, strict=True)))


def bearing(across: float, down: float) -> float:
    """From −90 (above him) to 90 (below), once he has turned to face that way."""
    return degrees(atan2(down, abs(across)))


def holding(look: Look, aim: float, out: float, angle: float, choke: float = 0, lean: float = 0) -> Pose:
    """A pose with the weapon hand `out` units from its resting place, in the direction `aim`."""
    rest: tuple[float, float] = look.joint if look.arm is None else (12, -31) if look.weapon.grip else (15, -34)
    x, y = rest
    out = out if look.arm else out / 4
    if look.weapon.grip and angle > 0:  # pointing down, the rear hand would be in his face
        x, y = x + min(60, angle) / 6, y + min(60, angle) / 6
    return Pose(x + out * cos(radians(aim)), y + out * sin(radians(aim)) * 0.8, angle, choke, lean)


def most_choke(look: Look) -> float:
    return look.weapon.length * 0.3 if look.weapon.grip >= _POLE_GRIP else 0


@lru_cache(maxsize=4096)
def stance(look: Look, foe: Tile | None = None, crowd: frozenset[Tile] = frozenset()) -> Pose:
    """On guard against a foe at that offset, or at ease. The weapon is raised or slid back to avoid `crowd`."""
    aim = bearing(*foe) if foe else 0
    if look.arm is None:
        return holding(look, aim, 0, look.rest + aim * 0.35)
    raised = _ON_GUARD.get(look.weapon.style, 0) * (0.5 if most_choke(look) else 1)
    wanted = _CARRIED if foe is None else max(-78, min(54, aim + raised))
    best, least = holding(look, aim * 0.6, 9, wanted), float("inf")
    for turn in (0, -12, 12, -24, 24, -36, 36, -48, -60, -72):
        for choke in dict.fromkeys((0, most_choke(look))):
            awkwardness = abs(turn) * (0.3 if turn < 0 else 0.45) + choke * 0.2
            if awkwardness < least and -92 <= wanted + turn <= 80:
                pose = best._replace(angle=wanted + turn, choke=choke)
                if (cost := awkwardness + _intrusion(look, pose, crowd)) < least:
                    best, least = pose, cost
    return best


def _intrusion(look: Look, pose: Pose, crowd: frozenset[Tile]) -> float:
    """How deep the weapon runs into the bodies round him."""
    across, down = cos(radians(pose.angle)), sin(radians(pose.angle))
    tip, butt = look.weapon.length - pose.choke, -pose.choke - look.weapon.grip * 1.6
    depth = 0.0
    for column, row in crowd:
        x, y = column * UNITS - pose.x, row * UNITS + _CHEST - pose.y
        along = max(butt, min(tip, x * across + y * down))
        depth += max(0, _BODY_RADIUS - hypot(x - along * across, y - along * down))
    return depth * 1.5
