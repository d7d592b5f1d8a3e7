"""The player's settings, and the file that keeps them."""

from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from game.files import storage
from game.files.migrations import ambience_follows_volume

UI_SCALES = (0.6, 1.0)
ANIMATION_SPEEDS = (0.5, 4.0)


@dataclass
class Settings:
    ui_scale: float = 1.0  # a share of the largest size at which every screen fits the window
    full_screen: bool = False
    animation_speed: float = 1.0
    reduced_motion: bool = False
    volume: float = 0.7
    keys: dict[str, list[str]] = field(default_factory=dict)  # by action, where they differ from the defaults
    lessons_offered: bool = False
    suggestions: bool = False  # in a fight, a fighter starts with the veteran's order and not the plain one
    ambience: float = 0.7  # the volume of a place's background sound; `volume` is that of all other sounds

    def __post_init__(self) -> None:
        self.ui_scale = _clamp(self.ui_scale, *UI_SCALES)
        self.animation_speed = _clamp(self.animation_speed, *ANIMATION_SPEEDS)
        self.volume = _clamp(self.volume, 0.0, 1.0)
        self.ambience = _clamp(self.ambience, 0.0, 1.0)


FORMAT = storage.Format("settings", Settings, number=2, migrations={1: ambience_follows_volume})


def path() -> Path:
    return storage.config_folder() / "settings.json"


def load() -> Settings:
    """The defaults if there is no file. Raises StorageError if there is one that cannot be used."""
    return FORMAT.read_or(path(), Settings())


def save(settings: Settings, before: Settings | None = None) -> None:
    """Write what has changed since `before` into the file as it is now, which keeps another window's changes."""
    if before is not None:
        try:
            stored = FORMAT.read_or(path(), before)
        except storage.DamagedFile:  # the write keeps a copy
            stored = before
        settings = replace(settings, **_merged(vars(before), vars(settings), vars(stored)))
    FORMAT.write(path(), settings)


def _merged(before: dict[str, Any], ours: dict[str, Any], theirs: dict[str, Any]) -> dict[str, Any]:
    """`theirs`, with each change from `before` to `ours` made to it. Tables are merged key by key."""
    merged = {key: value for key, value in theirs.items() if key in ours or key not in before}
    for key, value in ours.items():
        if isinstance(value, dict):
            merged[key] = _merged(before.get(key, {}), value, theirs.get(key, {}))
        elif key not in before or value != before[key]:
            merged[key] = value
    return merged


def _clamp(value: float, low: float, high: float) -> float:
    return min(max(value, low), high)
