"""Building a new level from a template or on a generated map."""

from collections.abc import Mapping

from game.design.bands import Band
from game.design.generate import DEFAULT_HEIGHT, DEFAULT_WIDTH, KINDS, generate_level
from game.design.templates import TEMPLATES, Design
from game.errors import AtBayError
from game.rules.level import Level

LEVEL_KINDS = tuple(dict.fromkeys([*TEMPLATES, *KINDS]))


def new_level(kind: str, red: Band, blue: Band, shape: Mapping[str, int], seed: int | None, mirrored: bool) -> Level:
    """`field` is both a template and a generated map; a seed or `mirrored` selects the generated one."""
    if kind in TEMPLATES and seed is None and not mirrored:
        return Design(kind, red, blue, shape).level()
    if kind not in KINDS:
        raise AtBayError(f"--seed and --mirrored are for a generated map: {', '.join(KINDS)}")
    if others := shape.keys() - {"width", "length"}:
        raise AtBayError(f"a generated map has only a --width and a --length, and no --{min(others)}")
    columns, rows = shape.get("length", DEFAULT_WIDTH), shape.get("width", DEFAULT_HEIGHT)
    return generate_level(kind, seed or 0, red, blue, columns, rows, mirrored=mirrored)
