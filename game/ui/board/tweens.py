"""The movements that a round is acted out with. Each is a generator of tweens, and does its deeds between them."""

from collections.abc import Callable, Iterator, Sequence
from math import pi, sin
from typing import NamedTuple

from pygame import Vector2

from game.rules.terrain import Tile
from game.ui.board.actors import Actor, Actors
from game.ui.board.effects import Effects
from game.ui.board.figures import FEET
from game.ui.board.kit_art import Style, WeaponLook
from game.ui.board.palette import WHITE, Colour
from game.ui.board.poses import Pose, bearing, held, most_choke
from game.ui.board.sprites import UNITS


class Tween(NamedTuple):
    seconds: float
    apply: Callable[[float], None] = lambda share: None  # called with shares from 0 to 1, and last with exactly 1


Script = Iterator[Tween]


class Key(NamedTuple):
    """Where a puppet is to be at the end of a tween."""

    man: Actor
    pose: Pose
    lift: Vector2 | None = None


def chest(man: Actor) -> Vector2:
    return Vector2(man.place) + man.lift + (0, -0.12)


def heading(man: Actor, to: Tile) -> Vector2:
    line = Vector2(to) - man.at
    return line.normalize() if line else Vector2(man.facing, 0)


class Moves:
    def __init__(self, cast: Actors, effects: Effects, sound: Callable[[str], object]) -> None:
        self.cast, self.effects, self.sound = cast, effects, sound

    def say(self, man: Actor, text: str, colour: Colour = WHITE, scale: float = 0.27) -> None:
        self.effects.words(text, chest(man) + Vector2(0, -0.7), colour, scale)

    def to(self, seconds: float, *keys: Key, sharp: bool = False) -> Tween:
        """Ease into these poses; a sharp move is fastest at its end."""
        starts = [(key, key.man.pose, Vector2(key.man.lift), key.man.flash) for key in keys]

        def apply(share: float) -> None:
            if self.effects.still:
                return
            eased = share * share if sharp else 1 - (1 - share) ** 2
            for key, pose, lift, flash in starts:
                key.man.pose = pose.towards(key.pose, eased)
                x, y = lift.lerp(key.lift or Vector2(), eased)
                key.man.lift, key.man.flash = (x, y), flash * (1 - share)
                key.man.stride = int(abs(x) + abs(y) > 0.25 and key.man.health > 0)

        return Tween(seconds, apply)

    def on_guard(self, man: Actor, foe: Actor) -> Key:
        return Key(man, self.cast.guard(man, foe))

    def recover(self, man: Actor, foe: Actor, seconds: float = 0.18) -> Tween:
        return self.to(seconds, self.on_guard(man, foe), self.on_guard(foe, man))

    def blow(self, man: Actor, at: Tile, weapon: WeaponLook, short: float = 0) -> tuple[Key, Key]:
        """The wind-up and the end of an attack on a tile, which stops so many tiles short of its middle."""
        look, line, along = man.look, Vector2(at) - man.at, heading(man, at)
        aim, off_hand = bearing(*line), weapon != look.weapon
        spare = line.length() - short - 0.15 - (weapon.length + (45 if look.arm else 25)) / UNITS
        lunge, back = along * max(0.08, spare), along * -0.1
        choke = min(most_choke(look), max(0, -spare * UNITS))
        if off_hand:
            return Key(man, man.pose._replace(guard=-0.2), back), Key(man, man.pose._replace(guard=1.3, lean=12), lunge)
        if weapon.style in ("bite", "claw"):
            raised = -75 if weapon.style == "claw" else -28
            crouch = Key(
                man, held(look, aim, -8, raised + aim / 3, lean=-18 if weapon.style == "claw" else -6), back * 2
            )
            return crouch, Key(man, held(look, aim, 36, 18 + aim / 2, lean=6), lunge)
        if weapon.style == "thrust":
            drawn_back = held(look, aim, -16, aim - 4, max(choke, most_choke(look) / 2), -6)
            return Key(man, drawn_back, back), Key(man, held(look, aim, 24, aim - 10, choke, 12), lunge)
        high, through = (-135, 0) if weapon.style == "smash" else (-100, 16)
        wound = held(look, -70, 22, max(-160, aim + high), choke, -12)
        return Key(man, wound, back), Key(man, held(look, aim, 20, aim + through - 8, choke, 12), lunge)

    def block(self, man: Actor, foe: Actor) -> Key:
        """With the shield or off hand if he has one, or with the weapon crosswise. A beast springs back."""
        back = heading(man, foe.at) * -0.08
        if man.look.arm is None:
            return Key(man, man.pose._replace(lean=-12), back * 3)
        if man.look.shield or man.look.off_hand:
            return Key(man, man.pose._replace(guard=1, angle=-75, lean=-6), back)
        aim = bearing(foe.at[0] - man.at[0], foe.at[1] - man.at[1])
        crosswise = aim - 75 if aim > -30 else aim + 65
        return Key(man, held(man.look, aim, 18, crosswise, most_choke(man.look), -6), back)

    def reel(self, man: Actor, foe: Actor, force: float = 1) -> Key:
        pose = self.cast.guard(man, foe)
        return Key(man, pose._replace(lean=-12 * force, angle=pose.angle - 12), heading(man, foe.at) * -0.14 * force)

    def wind_up(self, weapon: WeaponLook, *keys: Key, hurry: float = 1) -> Script:
        yield self.to((0.22 if weapon.style == "smash" else 0.16) * hurry, *keys)
        self.sound("thrust" if weapon.style in ("thrust", "bite") else "swing")

    def trace(self, style: Style, man: Actor, foe: Actor) -> None:
        """What a blow that lands leaves in the air."""
        along, at = heading(man, foe.at), chest(foe)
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
        """All at once, one tile each."""
        backs = [(man, man.at[0] - end[0], man.at[1] - end[1]) for man, end in steps]
        for man, end in steps:
            man.at = end

        def apply(share: float) -> None:
            moving = share < 1 and not self.effects.still
            for man, across, down in backs:
                man.shift = (across * (1 - share), down * (1 - share)) if moving else (0, 0)
                man.lift = (0, -0.07 * sin(share * pi)) if moving and man is not driven else (0, 0)
                man.stride = 1 + (0.3 < share < 0.7) if moving else 0

        yield Tween(seconds, apply)

    def vanish(self, man: Actor, seconds: float, shrink: bool = False, drift: tuple[float, float] = (0, 0)) -> Script:
        x, y = man.lift

        def apply(share: float) -> None:
            man.opacity = min(0.99, 1 - share**2)
            if not self.effects.still:
                man.scale = 1 - 0.8 * share * shrink
                man.lift = x + drift[0] * share * 0.4, y + drift[1] * share * 0.4

        yield Tween(seconds, apply)
        del self.cast.puppets[man.id]

    def dust(self, man: Actor, count: int = 4) -> None:
        self.effects.puff("dust", Vector2(man.place) + Vector2(0, FEET), count)
