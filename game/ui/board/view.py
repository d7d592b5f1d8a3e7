"""The BoardView: draws a map and its fighters for every screen."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from math import inf
from time import perf_counter

from pygame import Rect, Surface

from game.battle import Round
from game.rules.events import Event
from game.rules.level import Level
from game.rules.view import View
from game.ui.board.actors import Actors
from game.ui.board.animations import Animator
from game.ui.board.camera import Camera
from game.ui.board.chunks import Chunks
from game.ui.board.effects import Effects
from game.ui.board.fighter_layer import fighter_blits
from game.ui.board.floor_items import draw_counts, draw_floor_items
from game.ui.board.marks import Aim, Link, Mark, Wounds
from game.ui.board.overlays import Overlays
from game.ui.board.plates import Plates, lay_plates, plated
from game.ui.board.sprite_cache import SPRITES, Blit, SpriteMemo
from game.ui.board.surround import surround
from game.ui.board.tweens import Script, Tween

_TERRAIN_SECONDS = 0.001  # of processor time, that a frame may spend on painting terrain
_SPRITE_SECONDS = 0.0004  # ... and on making sprites
_PREPARING_SECONDS = 0.0015  # ... and on either, in a frame that does not draw
_FIRST_SECONDS = 1.0  # more for both, in the first frame of a new map or a much changed window
_IDLE_GAP = 0.1  # after so long without a frame, the window is idling and there is time to spare
_IDLE_SECONDS = 0.012
_LEAST_SUBTLE = 24  # pixels a tile, below which the ground overlay is always bold


class BoardView:
    """Call `show` when things change, and `update` and `draw` every frame."""

    def __init__(self, sound: Callable[[str], object] | None = None, close: bool = False) -> None:
        """In a `close` view a few tiles fill the screen: it has no plates, and floating words hardly rise."""
        self.camera = Camera()
        self.ground = True  # the ground overlay
        self.bold_ground = False  # a stronger ground overlay
        self.badges = not close  # each fighter's plate
        self.text_scale = 1.0
        self.speed = 1.0
        self.reduced_motion = False
        self.follow = True  # pan to keep an animation in view
        self.unlimited_time = False  # never draw placeholders, however long the frame takes
        self.actors = Actors(Level(()))
        self.rounds: Sequence[Round] = ()
        """The battle's rounds, from which `show` learns where the fallen lie. It may include later ones."""
        self._sound = sound
        self._shown: View | Level | None = None
        self._chunks = Chunks()
        self._surround = SpriteMemo()
        self._fighters: tuple[object, list[Blit]] = None, []
        self._plates: tuple[object, Plates] = None, Plates()
        self._effects = Effects()
        self._effects.close = close
        self._animator = Animator(self.actors, self._effects, self.play_sound)
        self._scripts: deque[Script] = deque()
        self._tween: Tween | None = None
        self._elapsed = 0.0
        self._silent = False
        self._first_frame = True
        self._drew_placeholders = False
        self._drawn_at = 0.0
        self._width = self._size = 0

    @property
    def playing(self) -> bool:
        return bool(self._scripts)

    @property
    def faces(self) -> list[Rect]:
        """Where the fighters' faces were last drawn, in pixels."""
        return list(self._plates[1].faces.values())

    @property
    def busy(self) -> bool:
        """Whether the next frame will differ: something moves, or the last frame drew placeholders."""
        return self.moving or self.unfinished

    @property
    def moving(self) -> bool:
        return self.playing or bool(self._effects)

    @property
    def unfinished(self) -> bool:
        """Some of the terrain or the sprites are still placeholders."""
        return self._drew_placeholders or not self._chunks.finished

    def show(self, shown: View | Level) -> None:
        """Show a battle as it stands, or a level as it starts. Any animation is dropped."""
        if shown is self._shown:
            return
        before, self.actors = self.actors, Actors(shown, self.rounds)
        if self.playing:
            self._effects.clear()
        self._shown, self._tween = shown, None
        self._scripts.clear()
        self._animator = Animator(self.actors, self._effects, self.play_sound)
        board = self.actors.level.board
        self._first_frame |= (board.width, board.height) != (self.camera.columns, self.camera.rows)
        self._first_frame |= self.actors.level.name != before.level.name
        self.camera.cover(board.width, board.height)

    def animate(self, *beats: Sequence[Event]) -> None:
        """Animate these lists of events side by side, from the state shown, after any that are already waiting."""
        self._shown = None
        self._scripts.append(self._animator.play(beats))

    def skip(self) -> None:
        """Jump to the end of all animation, in silence."""
        self._silent = True
        self._advance(inf)
        self._silent = False
        self._effects.clear()

    def update(self, seconds: float) -> None:
        self._effects.reduced_motion = self.reduced_motion
        self._effects.update(seconds * min(self.speed, 2))
        self._advance(seconds * self.speed)
        if self.playing and self.follow:
            self.camera.reveal(*self._animator.action_tiles, share=1 if self.reduced_motion else min(1, seconds * 9))

    def fighter_at(self, pixel: Sequence[float]) -> str | None:
        tile = self.camera.tile_at(pixel)
        return next((actor.id for actor in reversed(self.actors.by_id.values()) if actor.at == tile), None)

    def draw(self, surface: Surface, rect: Rect, marks: Iterable[Mark] = ()) -> None:
        asked, camera, clip = list(marks), self.camera, surface.get_clip()
        camera.place(rect)
        self._first_frame |= not 0.8 * self._width < rect.width < 1.25 * self._width
        self._width = rect.width
        surface.set_clip(clip.clip(rect))
        self._turn_to_foes(asked)
        idle = perf_counter() - self._drawn_at > _IDLE_GAP
        spare = inf if self.unlimited_time else _FIRST_SECONDS if self._first_frame else _IDLE_SECONDS if idle else 0
        # What is painted in the middle of a smooth zoom would be thrown away in the next frame.
        zooming, self._size = camera.size != self._size and not spare, camera.size
        placeholders = SPRITES.placeholders
        with SPRITES.time_budget(0 if zooming else _SPRITE_SECONDS + spare / 2):
            self._draw_terrain(surface, 0 if zooming else _TERRAIN_SECONDS + spare)
            overlays = Overlays(surface, camera, self.actors, self.text_scale, asked)
            draw_floor_items(overlays)
            overlays.draw_below()
            surface.fblits(self._fighter_blits())
            if self.badges:
                draw_counts(overlays)
            overlays.draw_above(self._lay_plates(asked))
            self._effects.draw(surface, camera)
        self._first_frame, self._drew_placeholders = False, placeholders != SPRITES.placeholders
        self._drawn_at = perf_counter()
        surface.set_clip(clip)

    def prepare(self, surface: Surface, marks: Sequence[Mark]) -> bool:
        """Do a part of the work for the next `draw`, with the camera as it is, and draw nothing.

        True once the arrows and tags of these marks are ready. Further calls go on with what is `unfinished`.
        """
        self._turn_to_foes(marks)
        placeholders, self._drawn_at = SPRITES.placeholders, perf_counter()
        with SPRITES.time_budget(_PREPARING_SECONDS):
            overlays = Overlays(surface, self.camera, self.actors, self.text_scale, marks)
            overlays.find_reaches()
            if not overlays.make_arrows():
                return False
            overlays.laid_tags(self._lay_plates(marks))
            self._fighter_blits()
            self._drew_placeholders = placeholders != SPRITES.placeholders
            if not SPRITES.out_of_time:
                with SPRITES.time_budget(inf):
                    self._chunks.paint(self.camera, _PREPARING_SECONDS)
        return True

    def _turn_to_foes(self, asked: Sequence[Mark]) -> None:
        if self._shown is not None:
            aimed = {mark.fighter: mark.foe for mark in asked if isinstance(mark, Aim)}
            linked = {mark.fighter: mark.foe for mark in asked if isinstance(mark, Link) and mark.strong}
            self.actors.focus({foe: fighter for fighter, foe in linked.items()} | aimed | linked)

    def play_sound(self, name: str) -> None:
        if self._sound and not self._silent:
            self._sound(name)

    def _advance(self, seconds: float) -> None:
        while self._scripts:
            self.actors.changes += 1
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

    def _draw_terrain(self, surface: Surface, seconds: float) -> None:
        camera, board, decor = self.camera, self.actors.board, self.actors.level.decor
        key = board, decor, camera.origin, camera.size, tuple(camera.rect)
        parts = self._surround.get(key, camera.size, lambda: surround(camera, board, decor))
        surface.fblits([(image, (x, y)) for image, x, y in parts])
        ground_layers = 2 if self.bold_ground or camera.size < _LEAST_SUBTLE else 1
        self._chunks.show(board, ground_layers if self.ground else 0, decor)
        with SPRITES.time_budget(inf):  # chunks are cached, so must hold no placeholders; they check the time
            self._chunks.draw(surface, camera, seconds)

    def _fighter_blits(self) -> list[Blit]:
        camera, placeholders = self.camera, SPRITES.placeholders
        key = self.actors, self.actors.changes, camera.origin, camera.size, tuple(camera.rect)
        if key != self._fighters[0]:
            blits = fighter_blits(camera, self.actors, self.playing)
            self._fighters = key if placeholders == SPRITES.placeholders else None, blits
        return self._fighters[1]

    def _lay_plates(self, asked: Sequence[Mark]) -> Plates:
        camera, placeholders = self.camera, SPRITES.placeholders
        wounds = {mark.fighter: mark.expected for mark in asked if isinstance(mark, Wounds)}
        shown = [plated(actor) for actor in self.actors.by_id.values()]
        key = self.actors, shown, self.badges, camera.origin, camera.size, tuple(camera.rect), wounds
        if key != self._plates[0]:
            plates = lay_plates(camera, self.actors, wounds, self.text_scale) if self.badges else Plates()
            self._plates = key if placeholders == SPRITES.placeholders else None, plates
        return self._plates[1]
