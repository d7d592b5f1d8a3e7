"""The building blocks of animations. A script is a generator of tweens, and applies side effects between them."""

from collections.abc import Callable, Iterator, Sequence
from math import pi, sin
from typing import NamedTuple

from pygame import Vector2

from game.rules.terrain import Tile
from game.ui.board.actors import Actor, Actors
from game.ui.board.doors import ShownDoor
from game.ui.board.effects import Effects
from game.ui.board.figures import FEET
from game.ui.board.kit_art import Style, WeaponLook
from game.ui.board.palette import WHITE, Colour
from game.ui.board.poses import Pose, bearing, holding, most_choke
from game.ui.board.sprites import UNITS


class Tween(NamedTuple):
    seconds: float
    apply: Callable[[float], None] = lambda share: None  # called with shares from 0 to 1, and last with exactly 1


Script = Iterator[Tween]


class Keyframe(NamedTuple):
    """Where an actor is to be at the end of a tween."""

    actor: Actor
    pose: Pose
    lift: Vector2 | None = None


def chest(actor: Actor) -> Vector2:
    return Vector2(actor.place) + actor.lift + (0, -0.12)


def heading(actor: Actor, tile: Tile) -> Vector2:
    line = Vector2(tile) - actor.at
    return line.normalize() if line else Vector2(actor.facing, 0)


class Tweens:
    def __init__(self, actors: Actors, effects: Effects, sound: Callable[[str], object]) -> None:
        self.actors, self.effects, self.sound = actors, effects, sound

    def float_text(self, actor: Actor, text: str, colour: Colour = WHITE, scale: float = 0.27) -> None:
        """Over his head; or at his waist, where it would rise to another fighter and be taken for his."""
        x, y = actor.at
        if any(abs(other.at[0] - x) <= 1 and 0 < y - other.at[1] <= 2 for other in self.actors.by_id.values()):
            self.effects.words(text, chest(actor) + Vector2(0, 0.2), colour, scale, rising=False)
        else:
            self.effects.words(text, chest(actor) + Vector2(0, -0.7), colour, scale)

    def tween_to(self, seconds: float, *keys: Keyframe, sharp: bool = False) -> Tween:
        """Ease into these poses; a sharp move is fastest at its end."""
        starts = [(key, key.actor.pose, Vector2(key.actor.lift), key.actor.flash) for key in keys]

        def apply(share: float) -> None:
            if self.effects.reduced_motion:
                return
            eased = share * share if sharp else 1 - (1 - share) ** 2
            for key, pose, lift, flash in starts:
                key.actor.pose = pose.towards(key.pose, eased)
                x, y = lift.lerp(key.lift or Vector2(), eased)
                key.actor.lift, key.actor.flash = (x, y), flash * (1 - share)
                key.actor.stride = int(abs(x) + abs(y) > 0.25 and key.actor.health > 0)

        return Tween(seconds, apply)

    def on_guard(self, actor: Actor, foe: Actor) -> Keyframe:
        return Keyframe(actor, self.actors.guard(actor, foe))

    def recover(self, actor: Actor, foe: Actor, seconds: float = 0.18) -> Tween:
        return self.tween_to(seconds, self.on_guard(actor, foe), self.on_guard(foe, actor))

    def blow(self, actor: Actor, at: Tile, weapon: WeaponLook, short: float = 0) -> tuple[Keyframe, Keyframe]:
        """The wind-up and final keyframes of an attack on a tile. It stops `short` tiles before the tile's centre."""
        look, line, along = actor.look, Vector2(at) - actor.at, heading(actor, at)
        aim, off_hand = bearing(*line), weapon != look.weapon
        spare = line.length() - short - 0.15 - (weapon.length + (45 if look.arm else 25)) / UNITS
        lunge, back = along * max(0.08, spare), along * -0.1
        choke = min(most_choke(look), max(0, -spare * UNITS))
        if off_hand:
            return Keyframe(actor, actor.pose._replace(guard=-0.2), back), Keyframe(
                actor, actor.pose._replace(guard=1.3, lean=12), lunge
            )
        if weapon.style in ("bite", "claw"):
            raised = -75 if weapon.style == "claw" else -28
            crouch = Keyframe(
                actor, holding(look, aim, -8, raised + aim / 3, lean=-18 if weapon.style == "claw" else -6), back * 2
            )
            return crouch, Keyframe(actor, holding(look, aim, 36, 18 + aim / 2, lean=6), lunge)
        if weapon.style == "thrust":
            drawn_back = holding(look, aim, -16, aim - 4, max(choke, most_choke(look) / 2), -6)
            return Keyframe(actor, drawn_back, back), Keyframe(
                actor, holding(look, aim, 24, aim - 10, choke, 12), lunge
            )
        high, through = (-135, 0) if weapon.style == "smash" else (-100, 16)
        wound_up = holding(look, -70, 22, max(-160, aim + high), choke, -12)
        return Keyframe(actor, wound_up, back), Keyframe(
            actor, holding(look, aim, 20, aim + through - 8, choke, 12), lunge
        )

    def block(self, actor: Actor, foe: Actor) -> Keyframe:
        """With the shield or off hand if he has one, or with the weapon crosswise. A beast springs back."""
        back = heading(actor, foe.at) * -0.08
        if actor.look.arm is None:
            return Keyframe(actor, actor.pose._replace(lean=-12), back * 3)
        if actor.look.shield or actor.look.off_hand:
            return Keyframe(actor, actor.pose._replace(guard=1, angle=-75, lean=-6), back)
        aim = bearing(foe.at[0] - actor.at[0], foe.at[1] - actor.at[1])
        crosswise = aim - 75 if aim > -30 else aim + 65
        return Keyframe(actor, holding(actor.look, aim, 18, crosswise, most_choke(actor.look), -6), back)

    def reel(self, actor: Actor, foe: Actor, force: float = 1) -> Keyframe:
        pose = self.actors.guard(actor, foe)
        return Keyframe(
            actor, pose._replace(lean=-12 * force, angle=pose.angle - 12), heading(actor, foe.at) * -0.14 * force
        )

    def wind_up(self, weapon: WeaponLook, *keys: Keyframe, hurry: float = 1) -> Script:
        yield self.tween_to((0.22 if weapon.style == "smash" else 0.16) * hurry, *keys)
        self.sound("thrust" if weapon.style in ("thrust", "bite") else "swing")

    def hit_effect(self, style: Style, actor: Actor, foe: Actor) -> None:
        """Add the visual effect of a blow that lands."""
        along, at = heading(actor, foe.at), chest(foe)
        angle = along.as_polar()[1]
        if style == "bite":
            for turn, side in ((0, -1), (180, 1)):
                self.effects.picture("fangs", at + Vector2(0, side * 0.16), 0.3, 1, turn, Vector2(0, -side * 0.9))
        elif style == "claw":
            self.effects.picture("rake", at, 0.36)
        else:
            self.effects.picture("hit", at - along * 0.14, 0.2, 1 if style == "smash" else 0.7)
            if style == "thrust":
                self.effects.picture("streak", at - along * 0.2, angle=angle)
            else:
                self.effects.picture("slash", at - along * 0.2, scale=1.25, angle=angle)

    def walk(self, steps: Sequence[tuple[Actor, Tile]], seconds: float, driven: Actor | None = None) -> Script:
        """Move all these actors one tile each, at the same time."""
        offsets = [(actor, actor.at[0] - end[0], actor.at[1] - end[1]) for actor, end in steps]
        for actor, end in steps:
            actor.at = end

        def apply(share: float) -> None:
            moving = share < 1 and not self.effects.reduced_motion
            for actor, across, down in offsets:
                actor.shift = (across * (1 - share), down * (1 - share)) if moving else (0, 0)
                actor.lift = (0, -0.07 * sin(share * pi)) if moving and actor is not driven else (0, 0)
                actor.stride = (2 if 0.3 < share < 0.7 else 1) if moving else 0

        yield Tween(seconds, apply)

    def walk_on(self, ways: Sequence[tuple[Actor, Vector2]], seconds: float) -> Tween:
        """Fade these actors in, each walking to his tile from that offset."""

        def apply(share: float) -> None:
            moving = share < 1 and not self.effects.reduced_motion
            for actor, offset in ways:
                actor.opacity = min(1, share * 2)
                actor.shift = (offset.x * (1 - share), offset.y * (1 - share)) if moving else (0, 0)
                actor.stride = 1 + int(share * 6) % 2 if moving else 0

        apply(0)
        return Tween(seconds, apply)

    def swing(self, door: ShownDoor, open_: bool, seconds: float) -> Tween:
        def apply(share: float) -> None:
            share = 1 if self.effects.reduced_motion else share
            door.swing = share if open_ else 1 - share

        return Tween(seconds, apply)

    def shudder(self, door: ShownDoor) -> Tween:
        def apply(share: float) -> None:
            door.shudder = 0 if self.effects.reduced_motion else 0.07 * (1 - share) * sin(share * 6 * pi)

        return Tween(0.3, apply)

    def vanish(self, actor: Actor, seconds: float, shrink: bool = False, drift: tuple[float, float] = (0, 0)) -> Script:
        x, y = actor.lift

        def apply(share: float) -> None:
            actor.opacity = min(0.99, 1 - share**2)
            if not self.effects.reduced_motion:
                actor.scale = 1 - 0.8 * share if shrink else 1
                actor.lift = x + drift[0] * share * 0.4, y + drift[1] * share * 0.4

        yield Tween(seconds, apply)
        del self.actors.by_id[actor.id]

    def dust(self, actor: Actor, count: int = 4) -> None:
        self.effects.puff("dust", Vector2(actor.place) + Vector2(0, FEET), count)
