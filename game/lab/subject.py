"""The subject of a sweep: the template or level that its variations start from."""

import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from game.design.bands import Band, band_of
from game.design.placement import place_bands
from game.design.template_match import as_design
from game.design.templates import TEMPLATES, Design
from game.errors import AtBayError
from game.files import levels
from game.lab.variations import Subject


def is_template_name(name: str) -> bool:
    """A file of that name takes precedence over the template."""
    return name.casefold() in TEMPLATES and not os.path.isfile(name)


def load_subject(name: str) -> tuple[str, Path, Subject]:
    """A level's title, path and subject. A level that still matches a template is returned as its design."""
    try:
        path = levels.find(name)
    except AtBayError as error:
        hint = f"The templates are {', '.join(TEMPLATES)}. Write a generated map to a file first, with `atbay new`."
        raise AtBayError(f"{error}\n{hint}") from None
    level = levels.load(path)
    return levels.title(level, path), path, as_design(level) or level


def with_overrides(
    subject: Subject, bands: Mapping[str, Band], shape: Mapping[str, int], round_limit: int | None
) -> Subject:
    """Apply the changes that hold in every cell: bands by side, template parameters and the round limit."""
    subject = replace(subject, round_limit=round_limit or subject.round_limit)
    if isinstance(subject, Design):
        red, blue = bands.get("red", subject.red), bands.get("blue", subject.blue)
        return replace(subject, red=red, blue=blue, values={**subject.values, **shape})
    if shape:
        raise AtBayError(f"--{next(iter(shape))} is for a template, or a file as `atbay new` wrote it")
    return place_bands(subject, bands.get("red", band_of(subject, "red")), bands.get("blue", band_of(subject, "blue")))
