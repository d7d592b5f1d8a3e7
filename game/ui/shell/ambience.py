"""The quiet sound of a place: one of the loops in `assets/ambience`, chosen by what the map is made of."""

import threading
from collections import Counter
from functools import lru_cache

import pygame

from game.paths import ASSETS
from game.rules.board import Board
from game.rules.decor import Light
from game.rules.ground import Ground
from game.rules.terrain import Terrain

LOOPS = ASSETS / "ambience"
_FADE_MS = 700
_PLENTY = 0.08  # the share of a map that water, pits or trees must cover to be heard


@lru_cache(maxsize=8)
def loop_for(board: Board, light: Light) -> str:
    counts = Counter("".join(board.rows))
    if counts[Terrain.INDOORS] > counts[Terrain.OUTDOORS]:
        tight = sum(board.ground(tile) is Ground.TIGHT for tile in board.floor())
        return "tunnel" if counts[Terrain.PIT] or 2 * tight > counts[Terrain.INDOORS] else "hall"
    if light == "night":
        return "night"
    loops = {Terrain.PIT: "chasm", Terrain.WATER: "water", Terrain.TREE: "wood"}
    commonest = max(loops, key=lambda terrain: counts[terrain])
    return loops[commonest] if counts[commonest] >= _PLENTY * counts.total() else "field"


class Ambience:
    """Plays one loop at a time, on a channel of its own. A loop is synthesised in the background when first wanted."""

    def __init__(self, channel: pygame.Channel, rate: int) -> None:
        self._channel, self._rate = channel, rate
        self._loops: dict[str, pygame.Sound] = {}
        self._makers: dict[str, threading.Thread] = {}
        self.playing: str | None = None

    def play(self, name: str | None, volume: float) -> None:
        """Call it every frame. None is silence."""
        name = name if volume else None
        if name and name not in self._makers:
            self._makers[name] = threading.Thread(target=self._make, args=(name,), name="ambience", daemon=True)
            self._makers[name].start()
        if loop := self._loops.get(name or ""):
            loop.set_volume(volume)
            if name != self.playing:
                self._channel.play(loop, loops=-1, fade_ms=_FADE_MS)
                self.playing = name
        elif self.playing:
            self._channel.fadeout(_FADE_MS)
            self.playing = None

    def wait(self) -> None:
        """Until every loop that was asked for is made."""
        for maker in self._makers.values():
            maker.join()

    def _make(self, name: str) -> None:
        from game.ui.shell.synth import variants

        self._loops[name] = pygame.Sound(buffer=variants(LOOPS / f"{name}.toml", self._rate)[0].tobytes())
