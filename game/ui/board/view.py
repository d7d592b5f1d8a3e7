"""The BoardView: what every screen draws a map and its fighters through."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from math import inf
from time import perf_counter

from pygame import Rect, Surface

from game.rules.events import Event
from game.rules.level import Level
from game.rules.view import View
from game.ui.board.actors import Actors
from game.ui.board.animations import Animator
from game.ui.board.camera import Camera
from game.ui.board.chunks import Chunks
from game.ui.board.effects import Effects
from game.ui.board.fighter_layer import bands
from game.ui.board.kit_art import weapon_look
from game.ui.board.marks import Link, Mark, OrderArrow
from game.ui.board.overlays import Overlays
from game.ui.board.palette import INK
from game.ui.board.scenery import scatter
from game.ui.board.sprite_cache import STOCK, Blit, Kept
from game.ui.board.sprites import sprite
from game.ui.board.surround import surround
from game.ui.board.tweens import Script, Tween

_TERRAIN_SECONDS = 0.002  # of processor time, that a frame may spend on painting terrain
_SPRITE_SECONDS = 0.0004  # ... and on making sprites
_FIRST_SECONDS = 1.0  # more for both, in the first frame of a new map or a much changed window
_IDLE_GAP = 0.05  # after so long without a frame, the window is idling and there is time to spare
_IDLE_SECONDS = 0.025
_LEAST_SUBTLE = 24  # pixels a tile, below which the ground overlay is always bold


class BoardView:
    """Call `show` when things change, and `update` and `draw` every frame."""

    def __init__(self, sound: Callable[[str], object] | None = None) -> None:
        self.camera = Camera()
        self.ground = True  # the ground overlay
        self.bold_ground = False  # for when the ground is what is being looked at
        self.badges = True  # health, Speed dice and edge
        self.text_scale = 1.0
        self.speed = 1.0
        self.reduced_motion = False
        self.follow = True  # pan to keep an animation in view
        self.patient = False  # finish every picture, however long the frame takes
        self.cast = Actors(Level(()))
        self._sound = sound
        self._shown: View | Level | None = None
        self._chunks = Chunks()
        self._surround = Kept()
        self._fighters: tuple[object, list[Blit]] = None, []
        self._effects = Effects()
        self._acting = Animator(self.cast, self._effects, self._cue)
        self._scripts: deque[Script] = deque()
        self._tween: Tween | None = None
        self._elapsed = 0.0
        self._silent = False
        self._fresh = True
        self._rough = False
        self._drawn_at = 0.0
        self._width = 0

    @property
    def playing(self) -> bool:
        return bool(self._scripts)

    @property
    def busy(self) -> bool:
        """Whether the next frame will differ: something moves, or the last had no time to finish a picture."""
        return self.playing or bool(self._effects) or self._rough or not self._chunks.finished

    def show(self, shown: View | Level) -> None:
        """Show a battle as it stands, or a level as it starts. Any animation is dropped."""
        if shown is self._shown:
            return
        before, self.cast = self.cast, Actors(shown)
        if self.playing:
            self._effects.clear()
        self._shown, self._tween = shown, None
        self._scripts.clear()
        self._acting = Animator(self.cast, self._effects, self._cue)
        board = self.cast.level.board
        self._fresh |= (board.width, board.height) != (self.camera.columns, self.camera.rows)
        self._fresh |= self.cast.level.name != before.level.name
        self.camera.cover(board.width, board.height)

    def animate(self, events: Iterable[Event]) -> None:
        """Act these out from what is shown, after any that are already waiting."""
        self._shown = None
        self._scripts.append(self._acting.play(list(events)))

    def skip(self) -> None:
        """Jump to the end of all animation, in silence."""
        self._silent = True
        self._advance(inf)
        self._silent = False
        self._effects.clear()

    def update(self, seconds: float) -> None:
        self._effects.still = self.reduced_motion
        self._effects.update(seconds * min(self.speed, 2))
        self._advance(seconds * self.speed)
        if self.playing and self.follow:
            self.camera.reveal(*self._acting.spotlight, share=1 if self.reduced_motion else min(1, seconds * 9))

    def fighter_at(self, pixel: Sequence[float]) -> str | None:
        tile = self.camera.tile_at(pixel)
        return next((man.id for man in reversed(self.cast.puppets.values()) if man.at == tile), None)

    def draw(self, surface: Surface, rect: Rect, marks: Iterable[Mark] = ()) -> None:
        asked, camera, clip = list(marks), self.camera, surface.get_clip()
        camera.place(rect)
        self._fresh |= not 0.8 * self._width < rect.width < 1.25 * self._width
        self._width = rect.width
        surface.set_clip(clip.clip(rect))
        if self._shown is not None:
            aimed = {mark.fighter: mark.foe for mark in asked if isinstance(mark, OrderArrow) and mark.foe}
            linked = {mark.fighter: mark.foe for mark in asked if isinstance(mark, Link) and mark.strong}
            self.cast.focus({foe: fighter for fighter, foe in linked.items()} | aimed | linked)
        idle = perf_counter() - self._drawn_at > _IDLE_GAP
        spare = inf if self.patient else _FIRST_SECONDS if self._fresh else _IDLE_SECONDS if idle else 0
        makeshifts = STOCK.makeshifts
        with STOCK.allowing(_SPRITE_SECONDS + spare / 2):
            self._draw_land(surface, _TERRAIN_SECONDS + spare)
            overlays = Overlays(surface, camera, self.cast, self.text_scale)
            self._draw_things(overlays)
            overlays.below(asked)
            self._draw_fighters(surface)
            overlays.above(asked)
            self._effects.draw(surface, camera)
        self._fresh, self._rough = False, makeshifts != STOCK.makeshifts
        self._drawn_at = perf_counter()
        surface.set_clip(clip)

    def _cue(self, name: str) -> None:
        if self._sound and not self._silent:
            self._sound(name)

    def _advance(self, seconds: float) -> None:
        while self._scripts:
            self.cast.changes += 1
            if self._tween is None:
                self._tween, self._elapsed = next(self._scripts[0], None), 0
            if self._tween is None:
                self._scripts.popleft()
            elif self._elapsed + seconds < self._tween.seconds:
                self._elapsed += seconds
                self._tween.apply(self._elapsed / self._tween.seconds)
                return
            else:
                seconds -= self._tween.seconds - self._elapsed
                self._tween.apply(1)
                self._tween = None

    def _draw_land(self, surface: Surface, seconds: float) -> None:
        camera, board = self.camera, self.cast.level.board
        seen = board, camera.origin, camera.size, tuple(camera.rect)
        parts = self._surround.get(seen, camera.size, lambda: surround(camera, board))
        surface.fblits([(image, (x, y)) for image, x, y in parts])
        self._chunks.show(board, self.ground * (1 + (self.bold_ground or camera.size < _LEAST_SUBTLE)))
        with STOCK.allowing(inf):  # chunks are kept, so they take no stand-ins and watch the time themselves
            self._chunks.draw(surface, camera, seconds)

    def _draw_fighters(self, surface: Surface) -> None:
        camera, makeshifts = self.camera, STOCK.makeshifts
        seen = self.cast, self.cast.changes, self.badges, camera.origin, camera.size, tuple(camera.rect)
        if seen != self._fighters[0]:
            blits = bands(camera, self.cast, self.badges)
            self._fighters = seen if makeshifts == STOCK.makeshifts else None, blits
        surface.fblits(self._fighters[1])

    def _draw_things(self, overlays: Overlays) -> None:
        """Goal tiles, and the weapons that lie about."""
        level, size, centre = self.cast.level, self.camera.size, self.camera.centre_of
        if (objective := level.objective) and objective.kind != "slay":
            plate = sprite((("marks/goal", 0, 0), (f"marks/goal-{objective.kind}", 0, 0)), size, objective.side)
            for tile in objective.goal:
                overlays.put(plate, centre(tile))
        for index, dropped in enumerate(self.cast.dropped):
            look, (x, y) = weapon_look(level.rules, dropped.weapon), dropped.at
            pile = sum(each.at == dropped.at for each in self.cast.dropped[:index])
            lying = sprite(look.art, max(1, round(size * 0.8)), INK, scatter(x, y, pile) % 5 * 9 - 18, 1, look.stretch)
            box = lying.image.get_rect(center=centre((x, y + 0.26)))
            overlays.put(lying._replace(x=0, y=0), box.topleft)
