"""The colours of `assets/art/palette.toml`, and the tables of `figures.toml`."""

import tomllib
from typing import Any

from game.paths import ASSETS
from game.rules.level import SIDES, Side

Colour = tuple[int, ...]
"""Red, green, blue and perhaps alpha."""

ART = ASSETS / "art"
HEX: dict[str, dict[str, str]] = tomllib.loads((ART / "palette.toml").read_text(encoding="utf-8"))
FIGURES: dict[str, Any] = tomllib.loads((ART / "figures.toml").read_text(encoding="utf-8"))


def colour(group: str, name: str) -> Colour:
    return tuple(bytes.fromhex(HEX[group][name][1:]))


def with_alpha(base: Colour, alpha: float) -> Colour:
    return *base[:3], round(alpha)


def mix(start: Colour, end: Colour, share: float) -> Colour:
    return tuple(round(a + (b - a) * share) for a, b in zip(start, end, strict=False))


VOID, INK, WHITE, GOLD, GOOD, BAD, PILL = (
    colour("board", name) for name in ("void", "ink", "white", "gold", "good", "bad", "pill")
)
SIDE_COLOURS: dict[Side, Colour] = {side: colour(side, "mark") for side in SIDES}
RED, BLUE = SIDE_COLOURS["red"], SIDE_COLOURS["blue"]
