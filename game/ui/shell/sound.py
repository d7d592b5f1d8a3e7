"""Playing the sounds of `assets/sounds`. With no sound device, nothing happens."""

import random
import threading
import time
from contextlib import suppress

import pygame

from game.files.settings import Settings
from game.paths import ASSETS
from game.ui.shell.display import hushed

RECIPES = ASSETS / "sounds"
RATE = 44100
SOONEST_REPEAT = 0.04  # seconds; forty marchers' steps at once would only be loud


class Sound:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.takes: dict[str, list[pygame.Sound]] = {}
        self._last: dict[str, float] = {}
        self._closing = False
        self._maker = threading.Thread(target=self._make, name="sounds", daemon=True)

    def start(self) -> None:
        """Open the device, and synthesise in the background. A sound that is not made yet is skipped."""
        with suppress(pygame.error, NotImplementedError), hushed():
            pygame.mixer.init(RATE, -16, 1, 512, allowedchanges=0)
            pygame.mixer.set_num_channels(16)
            self._maker.start()

    def play(self, name: str, volume: float = 1.0) -> None:
        now = time.monotonic()
        if name in self.takes and now - self._last.get(name, 0) >= SOONEST_REPEAT:
            self._last[name] = now
            take = random.choice(self.takes[name])
            take.set_volume(volume * self.settings.volume**2)  # the ear hears the square as about even
            take.play()

    def close(self) -> None:
        self._closing = True
        if self._maker.is_alive():
            self._maker.join(2)
        self.takes = {}

    def _make(self) -> None:
        from game.ui.shell.synth import takes

        for recipe in sorted(RECIPES.glob("*.toml")):
            if not self._closing:
                self.takes[recipe.stem] = [pygame.Sound(buffer=take.tobytes()) for take in takes(recipe, RATE)]
