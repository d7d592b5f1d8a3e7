"""Playing the sounds of `assets/sounds`. With no sound device, nothing happens."""

import random
import threading
import time
from contextlib import suppress

import pygame

from game.files.settings import Settings
from game.paths import ASSETS
from game.rules.level import Level
from game.ui.shell.ambience import Ambience, loop_for
from game.ui.shell.display import stderr_silenced

RECIPES = ASSETS / "sounds"
RATE = 44100
MIN_REPEAT_GAP = 0.04  # seconds; forty marchers' steps at once would only be loud


class Sound:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.variants: dict[str, list[pygame.Sound]] = {}
        self._last: dict[str, float] = {}
        self.ambience: Ambience | None = None
        self._closing = False
        self._synthesiser = threading.Thread(target=self._synthesise, name="sounds", daemon=True)

    def start(self) -> None:
        """Open the device, and synthesise in the background. A sound that is not made yet is skipped."""
        with suppress(pygame.error, NotImplementedError), stderr_silenced():
            pygame.mixer.init(RATE, -16, 1, 512, allowedchanges=0)
            pygame.mixer.set_num_channels(16)
            pygame.mixer.set_reserved(1)
            self.ambience = Ambience(pygame.Channel(0), RATE)
            self._synthesiser.start()

    def play(self, name: str, volume: float = 1.0) -> None:
        now = time.monotonic()
        if name in self.variants and now - self._last.get(name, 0) >= MIN_REPEAT_GAP:
            self._last[name] = now
            variant = random.choice(self.variants[name])
            variant.set_volume(volume * self.settings.volume**2)  # the ear hears the square as about even
            variant.play()

    def play_place(self, level: Level | None) -> None:
        """Keep that level's ambience playing, or none. Call it every frame."""
        if self.ambience:
            self.ambience.play(loop_for(level.board, level.decor.light) if level else None, self.settings.ambience**2)

    def close(self) -> None:
        self._closing = True
        if self.ambience:
            self.ambience.wait()
            self.ambience = None
        if self._synthesiser.is_alive():
            self._synthesiser.join(2)
        self.variants = {}

    def _synthesise(self) -> None:
        from game.ui.shell.synth import variants

        for recipe in sorted(RECIPES.glob("*.toml")):
            if not self._closing:
                self.variants[recipe.stem] = [
                    pygame.Sound(buffer=variant.tobytes()) for variant in variants(recipe, RATE)
                ]
