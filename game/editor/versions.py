"""Versions of the open level that the designer has pinned, to compare them and to go back to one."""

from typing import NamedTuple

from game.rules.level import Level

MOST_PINS = 3


class Pin(NamedTuple):
    name: str
    level: Level


class Versions:
    """They last until another level is opened."""

    def __init__(self) -> None:
        self.pins: list[Pin] = []
        self._made = 0

    def why_not_pin(self, level: Level) -> str | None:
        if same := next((pin for pin in self.pins if pin.level == level), None):
            return f"It is pinned already, as {same.name}."
        return f"There is room for {MOST_PINS}: unpin one first." if len(self.pins) == MOST_PINS else None

    def pin(self, level: Level) -> None:
        if not self.why_not_pin(level):
            self._made += 1
            self.pins.append(Pin(f"Version {self._made}", level))
