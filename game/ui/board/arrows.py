"""The arrow from a fighter to the foe whom he aims at. It runs through the gaps between heads and plates."""

from typing import Literal

from pygame import Vector2

from game.rules.level import Side
from game.ui.board.badges import DANGER
from game.ui.board.palette import GOLD, INK, SIDE_COLOURS, WHITE, Colour, mix
from game.ui.board.sprite_cache import SPRITES, Sprite
from game.ui.board.sprites import UNITS, load_svg

ArrowStyle = Literal["own", "deadly", "grave", "intent", "faint", "harmless"]

# Of the shaft, in units.
_WIDTHS: dict[ArrowStyle, float] = {"own": 5.5, "deadly": 12, "grave": 5.5, "intent": 7.5, "faint": 4, "harmless": 2.5}
_SIDE, _ABOVE, _BELOW = 40, 80, 76  # how far a figure and his plate extend from the middle of his tile, in units
_LANE = 9  # each keeps to his right, so that two who aim at each other do not share a line


def course(across: int, down: int) -> tuple[Vector2, Vector2, Vector2]:
    """The start, control point and tip of the curve to a foe so many tiles away, in units from his own tile."""
    line = Vector2(across, down) * UNITS
    right = line.normalize().rotate(90)
    if max(abs(across), abs(down)) > 1:
        start, tip = _edge(line) + right * _LANE, line + _edge(-line) + right * _LANE
        return start, start.lerp(tip, 0.5) + right * start.distance_to(tip) * 0.14, tip
    if not down:  # between their heads
        start, tip = Vector2(22 * across, -42 + 12 * across), Vector2(80 * across, -42 + 12 * across)
    elif not across:  # beside the head of the nearer one
        middle = line / 2 + Vector2(-35 * down, 10)
        start, tip = middle - line * 0.22, middle + line * 0.22
    else:  # past the corner of the further one's plate
        middle = line / 2 + Vector2(8 * across * down, -22 if down > 0 else -38) + right * _LANE
        start, tip = middle - line * 0.22, middle + line * 0.22
    return start, start.lerp(tip, 0.5), tip


def _edge(line: Vector2) -> Vector2:
    """Where a line from the middle of his tile leaves a fighter."""
    limits = ((_SIDE, abs(line.x)), (_BELOW if line.y > 0 else _ABOVE, abs(line.y)))
    return line * min(limit / span for limit, span in limits if span)


def _colours(style: ArrowStyle, side: Side) -> tuple[Colour, Colour]:
    """The fill and the rim. None is white or grey, which would be taken for a blade."""
    if style in ("deadly", "grave"):
        return mix(DANGER, (255, 40, 30), 0.5), (255, 255, 255) if style == "deadly" else INK
    return GOLD if style == "own" else mix(SIDE_COLOURS[side], WHITE, 0.2 if style == "intent" else 0), INK


def arrow(across: int, down: int, style: ArrowStyle, side: Side, size: int) -> Sprite:
    """To be drawn at the middle of the tile of him who aims."""

    def make() -> Sprite:
        (fill, rim), width = _colours(style, side), _WIDTHS[style]
        start, bend, tip = (point * size / UNITS for point in course(across, down))
        shaft, along = max(1.5, width * size / UNITS), (tip - bend).normalize()
        neck = tip - along * (shaft * 1.5 + size * 0.11)
        barbs = [neck + along.rotate(turn) * (shaft * 0.95 + size * 0.055) for turn in (100, -100)]
        points, margin = (start, bend, tip, *barbs), round(shaft) + 4
        left, top = (int(min(point[axis] for point in points)) - margin for axis in (0, 1))
        right, bottom = (int(max(point[axis] for point in points)) + margin for axis in (0, 1))
        curve = f"M{start.x} {start.y} Q{bend.x} {bend.y} {neck.x} {neck.y}"
        head = f"M{tip.x} {tip.y} L{barbs[0].x} {barbs[0].y} L{barbs[1].x} {barbs[1].y}Z"
        shapes, dashes = "", f' stroke-dasharray="{size * 0.06} {size * 0.14}"' if style == "harmless" else ""
        for paint, extra in ((rim, max(2.0, size / 24)), (fill, 0.01)):
            ink = f"#{bytes(paint[:3]).hex()}"
            shapes += f'<path d="{curve}" fill="none" stroke="{ink}" stroke-width="{shaft + extra}"{dashes}/>'
            shapes += f'<path d="{head}" fill="{ink}" stroke="{ink}" stroke-width="{extra}"/>'
        group = f'<g transform="translate({-left} {-top})" stroke-linecap="round" stroke-linejoin="round">{shapes}</g>'
        return Sprite(load_svg(f'<svg width="{right - left}" height="{bottom - top}">{group}</svg>'), left, top)

    return SPRITES.get(("arrow", across, down, style, side), size, make)
