"""Acts out a round's events, and leaves the cast as the engine left the fighters."""

from collections.abc import Callable, Sequence

from pygame import Vector2

from game.rules import events as ev
from game.rules.arms import arms_of
from game.rules.board import DIRECTIONS
from game.rules.footing import Hindrance, best_range, footings, gap_between
from game.rules.ground import Ground
from game.rules.kit import draw, pick_up
from game.rules.orders import BLOWS, Action
from game.rules.state import Dropped
from game.rules.terrain import Tile
from game.text.numbers import signed
from game.ui.board.actors import Actor, Actors
from game.ui.board.effects import Effects
from game.ui.board.kit_art import WeaponLook, weapon_look
from game.ui.board.palette import BAD, GOLD, GOOD, WHITE, mix
from game.ui.board.poses import held
from game.ui.board.sequence import in_acting_order, together
from game.ui.board.tweens import Key, Moves, Script, Tween, chest, heading

_FOILED = {"no-room": "No room", "pinned": "Pinned", "fallen": ""}


class Animator(Moves):
    def __init__(self, cast: Actors, effects: Effects, sound: Callable[[str], object]) -> None:
        super().__init__(cast, effects, sound)
        self.puppets = cast.puppets
        self.spotlight: list[Tile] = []
        """Where the action is."""

    def play(self, events: Sequence[ev.Event]) -> Script:
        queue, before = in_acting_order(events), self.cast.sides()
        while queue:
            event = queue.pop(0)
            if isinstance(event, ev.Stepped):
                yield from self.steps(together(event, queue))
            elif isinstance(event, ev.Tested):
                yield from self.test(event)
            elif not isinstance(event, ev.Result) and event.fighter in self.puppets:
                yield from self.deed(self.puppets[event.fighter], event)
        self.cast.stand(self.cast.near(before.keys() ^ self.cast.sides().keys()))

    def deed(self, man: Actor, event: ev.Event) -> Script:
        if not isinstance(event, ev.Engaged | ev.Parted):
            self.spotlight = self.spotlight if man.at in self.spotlight else [man.at]
        match event:
            case ev.Wounded():
                yield from self.wound(man, event)
            case ev.Shaken():
                yield from self.shake(man, event)
            case ev.GotInside() if event.foe in self.puppets:
                yield from self.slip(man, self.puppets[event.foe])
            case ev.Foiled() if _FOILED[event.cause]:
                self.say(man, _FOILED[event.cause])
                yield Tween(0.3)
            case ev.Fell():
                yield from self.fall(man, event)
            case ev.Rearmed():
                yield from self.rearm(man, event)
            case ev.Engaged() | ev.Parted() if foe := self.puppets.get(event.foe):
                for one, other in ((man, foe), (foe, man)):
                    (one.foes.add if isinstance(event, ev.Engaged) else one.foes.discard)(other.id)
                self.cast.stand((man, foe))
            case ev.SetUp():
                man.edge = self.cast.level.rules.numbers.set_up_edge
                self.effects.picture("ring", chest(man), 0.4)
                self.say(man, f"Edge {signed(man.edge)}", GOOD)
                yield Tween(0.16)
            case ev.Escaped():
                self.sound("ready")
                self.say(man, "Escaped", GOLD)
                man.stride = 1
                yield from self.vanish(man, 0.55, drift=(man.facing, 0))

    def square_up(self, man: Actor, foe: Actor) -> None:
        self.spotlight = [man.at, foe.at]
        for one, other in ((man, foe), (foe, man)):
            one.face(other.at)
            one.foe, one.pose = other.id, self.cast.guard(one, other)

    def weapon(self, weapon_id: str) -> WeaponLook:
        return weapon_look(self.cast.level.rules, weapon_id)

    def test(self, event: ev.Tested) -> Script:
        """What each tried and failed to do. What the winner does comes in the events that follow."""
        if event.first.fighter not in self.puppets or event.second.fighter not in self.puppets:
            return
        first, second = self.puppets[event.first.fighter], self.puppets[event.second.fighter]
        self.square_up(first, second)
        for man, foe, throw in ((first, second, event.first), (second, first, event.second)):
            won = event.winner == man.id
            if won and throw.action is Action.FEND and not throw.ready:
                yield self.to(0.14, self.blow(man, foe.at, self.weapon(throw.weapon), 0.6)[1], self.reel(foe, man, 0.6))
                self.say(foe, "Held off")
                yield Tween(0.16)
            elif won or throw.action is None:
                continue
            elif throw.action in BLOWS and (wall := self.wall_in_the_way(man, foe)):
                yield from self.ring_off(man, wall, self.weapon(throw.weapon))
            elif throw.action in BLOWS:
                yield from self.parried(man, foe, self.weapon(throw.weapon))
            elif throw.action in (Action.CLOSE, Action.RUSH, Action.WITHDRAW):
                way = heading(man, foe.at) * (-0.22 if throw.action is Action.WITHDRAW else 0.3)
                pose = man.pose._replace(guard=throw.action is Action.RUSH)
                yield self.to(0.15, Key(man, pose, way))
            else:
                yield self.to(0.15, self.block(man, foe))
            yield self.recover(man, foe, 0.14)

    def wall_in_the_way(self, man: Actor, foe: Actor) -> Tile | None:
        """A barrier beside him, if it is the ground that keeps his weapon from a range that would suit it."""
        level = self.cast.level
        gap = gap_between(level.board, self.cast.sides(), man.side, man.at, foe.at)
        pair = footings(arms_of(level.rules, man.kit), arms_of(level.rules, foe.kit), gap)
        if pair is None or man.look.arm is None:
            return None
        own = pair[0]
        wanted = best_range(level.rules.options, own.hand.weapon, Ground.OPEN)
        cramped = own.range_modifier < 0 and best_range(level.rules.options, own.hand.weapon, own.gap.ground) < wanted
        if not (cramped or own.hindrance is Hindrance.GROUND):
            return None
        beside = sorted(DIRECTIONS, key=lambda way: (way[1], abs(way[0] - man.facing * 0.4)))
        tiles = ((man.at[0] + across, man.at[1] + down) for across, down in beside)
        return next((tile for tile in tiles if level.board.is_barrier(tile)), None)

    def ring_off(self, man: Actor, wall: Tile, weapon: WeaponLook) -> Script:
        line = Vector2(wall) - man.at
        contact = Vector2(man.at) + line * 0.62 + Vector2(man.facing * 0.3 * (not line.x), 0)
        way = contact - chest(man)
        angle = Vector2(way.x * man.facing, way.y).as_polar()[1]
        choke = max(0, weapon.length - 60) * (weapon.grip > 15) * 0.5
        yield from self.wind_up(weapon, Key(man, held(man.look, 0, 4, angle - 65, choke)))
        yield self.to(0.09, Key(man, held(man.look, angle, 8, angle, choke)), sharp=True)
        self.sound("wall")
        self.effects.sparks(contact, 18)
        self.effects.puff("dust", contact, 3)
        self.effects.words("No room to swing", chest(man) + Vector2(0, 1.15 if line.y < 0 else -0.7), GOLD)
        for shudder in (24, 6, 18, 10):
            yield self.to(0.06, Key(man, held(man.look, angle, 4, angle + shudder, choke, -6)))

    def parried(self, man: Actor, foe: Actor, weapon: WeaponLook) -> Script:
        wound, struck = self.blow(man, foe.at, weapon, 0.3)
        yield from self.wind_up(weapon, wound)
        yield self.to(0.09, struck, self.block(foe, man), sharp=True)
        meeting = chest(foe) + heading(foe, man.at) * 0.36
        if foe.look.arm is None:
            self.dust(foe)
        elif foe.look.shield or man.look.arm is None:
            self.sound("shield")
            self.effects.sparks(meeting, 4)
        else:
            self.sound("parry")
            self.effects.sparks(meeting)
        yield Tween(0.1)

    def wound(self, man: Actor, event: ev.Wounded) -> Script:
        foe, weapon = self.puppets.get(event.by), self.weapon(event.weapon)
        if foe:
            self.square_up(foe, man)
        for hit in range(event.hits if foe else 0):
            assert foe
            wound, struck = self.blow(foe, man.at, weapon)
            yield from self.wind_up(weapon, wound, self.on_guard(man, foe), hurry=0.65 if hit else 1)
            yield self.to(0.08, struck, sharp=True)
            man.health, man.flash = max(event.health, man.health - event.damage), not self.effects.still
            self.sound("wound")
            self.trace(weapon.style, foe, man)
            self.say(man, f"−{event.damage}", mix(BAD, WHITE, 0.2), 0.46)
            yield self.to(0.14, self.reel(man, foe))
        man.health = event.health
        if foe:
            yield self.recover(man, foe)

    def shake(self, man: Actor, event: ev.Shaken) -> Script:
        if foe := self.puppets.get(event.by):
            self.square_up(foe, man)
            along, rush = heading(foe, man.at), event.action is Action.RUSH
            if rush:
                yield self.to(0.1, Key(foe, foe.pose._replace(guard=1.2, lean=18, angle=-84), along * 0.36), sharp=True)
                self.effects.picture("flash", chest(man) - along * 0.3)
            else:  # he stoops for a handful of grit, and flings it
                yield self.to(0.2, Key(foe, foe.pose._replace(lean=30, guard=0.4), Vector2(0, 0.06)))
                yield self.to(0.08, Key(foe, foe.pose._replace(lean=-6, guard=1.3), along * 0.2), sharp=True)
                self.effects.puff("dust", chest(foe) + along * 0.3, 9, (chest(man) - chest(foe)) * 2.2 - (0, 0.5))
                yield Tween(0.14)
            self.sound("shove" if rush else "trick")
            self.effects.puff("star", chest(man) + Vector2(0, -0.38), 5)
            self.say(man, "Rushed" if rush else "Tricked", GOLD)
            yield self.to(0.18, self.reel(man, foe, 1.5))
            yield self.recover(man, foe)
        man.edge = self.cast.level.rules.numbers.shaken_edge

    def slip(self, man: Actor, foe: Actor) -> Script:
        self.square_up(man, foe)
        along = heading(man, foe.at)
        self.sound("swing")
        self.effects.picture("streak", chest(man) + along * 0.1, 0.3, angle=along.as_polar()[1])
        lifted = Key(foe, foe.pose._replace(angle=-96, lean=-12), along * 0.08)
        yield self.to(0.16, Key(man, man.pose._replace(lean=30), along * 0.38 + Vector2(0, 0.08)), lifted)
        self.say(man, "Inside!", GOLD)
        yield Tween(0.14)
        yield self.recover(man, foe)

    def steps(self, events: list[ev.Stepped]) -> Script:
        movers = [(self.puppets[step.fighter], step) for step in events if step.fighter in self.puppets]
        if not movers:
            return
        driven = next((man for man, step in movers if step.cause == "driven"), None)
        self.spotlight = [step.end for _, step in movers]
        for man, step in movers:
            if step.cause == "march":
                man.face(step.end)
            elif step.cause == "rush":
                man.pose = man.pose._replace(guard=1.2, lean=18, angle=-84)
                self.dust(man)
            elif step.cause == "driven":
                man.pose = man.pose._replace(lean=-18)
                self.sound("shove")
                self.effects.picture("flash", chest(man) - heading(man, step.end) * 0.35)
                self.dust(man, 6)
        self.sound("step")
        seconds = 0.19 if events[0].cause in ("march", "rush") else 0.24
        yield from self.walk([(man, step.end) for man, step in movers], seconds, driven)
        self.cast.stand(man for man, step in movers if step.cause != "march" or man.foes)

    def fall(self, man: Actor, event: ev.Fell) -> Script:
        man.at, man.health, man.die = event.at, 0, None
        self.sound("pit" if event.pit else "fall")
        if event.pit:
            yield self.to(0.16, Key(man, man.pose._replace(lean=-36, angle=-110, guard=1), Vector2(0, -0.2)))
            yield from self.vanish(man, 0.6, shrink=True, drift=(0, 0.3))
            return
        back = Vector2(man.facing * 0.3, -0.04) if man.look.arm else Vector2(0, -0.5)
        yield self.to(0.14, Key(man, man.pose._replace(lean=6), Vector2(0, 0.04)))
        yield self.to(
            0.26,
            Key(man, man.pose._replace(lean=-84 if man.look.arm else -174, angle=72 if man.look.arm else 0), back),
            sharp=True,
        )
        self.dust(man, 7)
        yield Tween(0.2)
        yield from self.vanish(man, 0.3)

    def rearm(self, man: Actor, event: ev.Rearmed) -> Script:
        rules, dropped, drawing = self.cast.level.rules, self.cast.dropped, event.action is Action.DRAW
        yield self.to(
            0.2, Key(man, man.pose._replace(x=-4, y=-24, angle=40) if drawing else man.pose._replace(lean=42))
        )
        if drawing and man.kit.sidearm:
            man.kit = draw(rules, man.kit, in_a_fight=event.dropped is not None)[0]
        elif not drawing:
            man.kit = pick_up(rules, man.kit, event.weapon)[0]
            if lying := [index for index, each in enumerate(dropped) if each == Dropped(event.at, event.weapon)]:
                del dropped[lying[-1]]
        man.look = self.cast.look(man.id, man.kit, man.side)
        if event.dropped:
            dropped.append(Dropped(event.at, event.dropped))
            self.sound("drop")
            self.dust(man, 3)
        self.sound("draw")
        yield self.to(0.16, Key(man, held(man.look, -60, 22, -72)))
        self.effects.picture("flash", chest(man) + Vector2(man.facing * 0.36, -0.6), 0.25, 0.5)
        yield Tween(0.1)
        yield self.to(0.14, Key(man, self.cast.guard(man, self.puppets.get(man.foe or ""))))
