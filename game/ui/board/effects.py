"""Short-lived particles over the fight: sparks, dust, streaks and floating words. Places are in tiles."""

from dataclasses import dataclass
from random import Random

import pygame
from pygame import Surface, Vector2

from game.ui.board.camera import Camera
from game.ui.board.lettering import outlined
from game.ui.board.palette import GOLD, WHITE, Colour, mix
from game.ui.board.sprite_cache import Sprite
from game.ui.board.sprites import sprite

_MOST_PARTICLES = 160
_WORD_LINE = 0.36  # tiles
_LETTER = 0.55  # a letter's width, as a share of its height


@dataclass(slots=True)
class _Particle:
    place: Vector2
    velocity: Vector2
    life: float
    art: str = ""  # with neither art nor text it is a spark
    text: str = ""
    colour: Colour = WHITE
    scale: float = 1
    angle: int = 0
    age: float = 0


class Effects:
    """Uses its own random generator, so it cannot affect the battle's dice."""

    def __init__(self) -> None:
        self._particles: list[_Particle] = []
        self._random = Random(0)
        self.reduced_motion = False
        """If set, nothing flies or drifts."""
        self.close = False
        """If set, there is little room overhead: words hardly rise, and a later one goes beside an earlier."""

    def __bool__(self) -> bool:
        return bool(self._particles)

    def clear(self) -> None:
        self._particles.clear()

    def picture(
        self,
        art: str,
        at: Vector2,
        life: float = 0.22,
        scale: float = 1,
        angle: float = 0,
        drift: Vector2 | None = None,
    ) -> None:
        turn = round(angle / 15) * 15
        self._add(_Particle(Vector2(at), drift or Vector2(), life, f"effects/{art}", scale=scale, angle=turn))

    def words(self, text: str, at: Vector2, colour: Colour = WHITE, scale: float = 0.27, rising: bool = True) -> None:
        """Unless they are `rising`, they stay put, and take the place of any words that were there."""
        at = Vector2(at)
        if not rising:
            self._particles = [p for p in self._particles if not p.text or p.place.distance_to(at) > 0.5]

        def meets(other: _Particle) -> bool:
            apart = (len(text) * scale + len(other.text) * other.scale) * _LETTER / 2 + 0.1 if self.close else 1.1
            return bool(other.text) and abs(other.place.x - at.x) < apart and abs(other.place.y - at.y) < _WORD_LINE

        while rising and any(map(meets, self._particles)):
            at += (0.1, 0) if self.close else (0, -_WORD_LINE / 2)
        speed = 0 if not rising else 0.2 if self.close else 0.75
        self._add(_Particle(at, Vector2(0, -speed), 1.0, text=text, colour=colour, scale=scale))

    def sparks(self, at: Vector2, count: int = 11) -> None:
        self.picture("flash", at, 0.16, 0.75)
        for _ in range(0 if self.reduced_motion else count):
            velocity = Vector2(self._random.uniform(1.6, 4.2), 0).rotate(self._random.uniform(0, 360))
            self._add(_Particle(Vector2(at), velocity, self._random.uniform(0.2, 0.42)))

    def puff(self, art: str, at: Vector2, count: int = 4, heading: Vector2 | None = None) -> None:
        """A handful of dust or stars, thrown all round or along a heading."""
        for _ in range(0 if self.reduced_motion else count):
            drift = Vector2(self._random.uniform(0.5, 1.2), 0).rotate(self._random.uniform(0, 360))
            drift.y *= 0.5
            scale = self._random.choice((0.5, 0.75, 1))
            self.picture(art, at, self._random.uniform(0.35, 0.55), scale, drift=drift + (heading or Vector2()))

    def update(self, seconds: float) -> None:
        for particle in self._particles:
            particle.age += seconds
            if not self.reduced_motion:
                particle.place += particle.velocity * seconds
                particle.velocity *= 0.12**seconds
        self._particles = [particle for particle in self._particles if particle.age < particle.life]

    def draw(self, surface: Surface, camera: Camera) -> None:
        for particle in sorted(self._particles, key=lambda particle: bool(particle.text)):
            x, y = camera.centre_of((particle.place.x, particle.place.y))
            remaining = 1 - particle.age / particle.life
            if particle.text:
                picture = outlined(particle.text, round(max(52, camera.size) * particle.scale), particle.colour)
                box = picture.image.get_rect(center=(x, y))
                if box.colliderect(camera.rect.inflate(0, camera.size)):
                    x, y = box.clamp(camera.rect).center
                _fade(surface, picture, x, y, remaining * 4)
            elif particle.art:
                _fade(
                    surface,
                    sprite(particle.art, max(1, round(camera.size * particle.scale)), None, particle.angle),
                    x,
                    y,
                    remaining * 2,
                )
            else:
                tail = Vector2(x, y) - particle.velocity * camera.size * 0.045
                pygame.draw.line(
                    surface, mix(GOLD, WHITE, remaining), (x, y), tail, max(1, round(camera.size * remaining / 26))
                )

    def _add(self, particle: _Particle) -> None:
        self._particles.append(particle)
        del self._particles[:-_MOST_PARTICLES]


def _fade(surface: Surface, picture: Sprite, x: int, y: int, opacity: float) -> None:
    picture.image.set_alpha(round(255 * min(1, opacity)))
    surface.blit(*picture.at(x, y))
    picture.image.set_alpha(255)
