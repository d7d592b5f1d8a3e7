"""What the widgets of one scene remember between frames, and how the focus moves among them."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pygame import Rect

DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class Spot(NamedTuple):
    """Where a widget was drawn, in pixels."""

    id: str
    label: str
    rect: Rect
    visible: Rect
    kind: str  # button, field, area, ..., or `block` for what merely covers what is under it
    focusable: bool
    pane: str | None  # the scrolling pane that holds it


@dataclass
class Memory:
    spots: list[Spot] = field(default_factory=list)  # as last drawn
    claimed: set[str] = field(default_factory=set)  # the keys that the scene last asked about
    focus: str | None = None
    reveal: bool = False  # the focus has moved, and its pane should scroll to it
    drawn_before: bool = False  # `autofocus` applies only in the first frame
    state: dict[str, Any] = field(default_factory=dict)

    def spot(self, id: str | None) -> Spot | None:
        return next((spot for spot in self.spots if spot.id == id), None) if id else None

    def move(self, key: str) -> None:
        """Move the focus for Tab, Shift+Tab or an arrow key."""
        stops = [spot for spot in self.spots if spot.focusable]
        here = next((index for index, spot in enumerate(stops) if spot.id == self.focus), None)
        if stops:
            self.focus = stops[neighbour([spot.rect for spot in stops], here, key)].id
            self.reveal = True


def neighbour(rects: list[Rect], here: int | None, key: str) -> int:
    """The index of the rectangle that Tab, Shift+Tab or an arrow key moves to from index `here`."""
    if here is None:
        return len(rects) - 1 if key == "shift+tab" else 0
    if key not in DIRECTIONS:
        return (here + (-1 if key == "shift+tab" else 1)) % len(rects)
    (dx, dy), start = DIRECTIONS[key], rects[here]

    def gaps(other: Rect) -> tuple[float, float]:
        """How far ahead its near edge is, and how far it lies to one side."""
        x = max(other.left - start.right, start.left - other.right)
        y = max(other.top - start.bottom, start.top - other.bottom)
        return (x, max(y + 1, 0)) if dx else (y, max(x + 1, 0))

    def cost(index: int) -> float:
        ahead, aside = gaps(rects[index])
        drift = abs(rects[index].centery - start.centery) if dx else abs(rects[index].centerx - start.centerx)
        return ahead + 4 * aside + drift / 100 + (start.h if aside else 0)

    ahead = [
        index
        for index, other in enumerate(rects)
        if (other.centerx - start.centerx) * dx + (other.centery - start.centery) * dy > 0 and gaps(other)[0] >= -4
    ]
    return min(ahead, key=cost, default=here)
