"""Animates a round's events, and leaves the actors in the state that the engine left the fighters in."""

from collections.abc import Callable, Sequence
from typing import TypeVar, assert_never

from pygame import Vector2

from game.rules import events as ev
from game.rules.arms import arms_of
from game.rules.board import DIRECTIONS
from game.rules.footing import Hindrance, best_range, footings, gap_between
from game.rules.ground import Ground
from game.rules.kit import draw, pick_up
from game.rules.orders import Action
from game.rules.state import Dropped
from game.rules.terrain import Terrain, Tile
from game.text.numbers import signed
from game.ui.board.actors import Actor, Actors
from game.ui.board.bodies import Body, facing_killer, lying
from game.ui.board.effects import Effects
from game.ui.board.kit_art import WeaponLook, weapon_look
from game.ui.board.palette import BAD, GOLD, GOOD, WHITE, mix
from game.ui.board.poses import holding
from game.ui.board.sequence import lanes, side_by_side, simultaneous_steps
from game.ui.board.tweens import Keyframe, Script, Tween, Tweens, chest, heading

E = TypeVar(
    "E",
    bound=ev.Wounded
    | ev.Shaken
    | ev.GotInside
    | ev.Foiled
    | ev.Fell
    | ev.Rearmed
    | ev.SetUp
    | ev.Escaped
    | ev.DoorStruck
    | ev.DoorFoiled,
)

_KILLING_WIND_UP = 1.8  # times as long as that of another blow
_KILLING_HOLD = 0.35  # seconds for which both stand frozen as it lands


class Animator(Tweens):
    def __init__(self, actors: Actors, effects: Effects, sound: Callable[[str], object]) -> None:
        super().__init__(actors, effects, sound)
        self.by_id = actors.by_id
        self.action_tiles: list[Tile] = []
        """The tiles that the camera should keep in view."""

    def play(self, beats: Sequence[Sequence[ev.Event]]) -> Script:
        """Animate these beats at the same time, as far as they allow it."""
        before = self.actors.sides()
        yield from side_by_side([self.in_turn(lane) for lane in lanes(beats)])
        self.actors.update_stances(self.actors.near(before.keys() ^ self.actors.sides().keys()))

    def in_turn(self, beats: Sequence[Sequence[ev.Event]]) -> Script:
        for queue in map(list, beats):
            while queue:
                yield from self.animate(queue.pop(0), queue)

    def animate(self, event: ev.Event, queue: list[ev.Event]) -> Script:
        """Animate one event. A step also takes from the queue the steps that happen with it."""
        match event:
            case ev.Stepped():
                return self.steps(simultaneous_steps(event, queue))
            case ev.Tested():
                return self.test(event, any(isinstance(each, ev.Wounded) and each.by == event.winner for each in queue))
            case ev.Wounded():
                return self.if_present(self.wound, event)
            case ev.Shaken():
                return self.if_present(self.shake, event)
            case ev.GotInside():
                return self.if_present(self.get_inside, event)
            case ev.Foiled():
                return self.if_present(self.foil, event)
            case ev.Fell():
                return self.if_present(self.fall, event)
            case ev.Rearmed():
                return self.if_present(self.rearm, event)
            case ev.SetUp():
                return self.if_present(self.set_up, event)
            case ev.Escaped():
                return self.if_present(self.escape, event)
            case ev.Engaged() | ev.Parted():
                self.update_foes(event)
            case ev.DoorMoved():
                return self.move_door(event)
            case ev.DoorStruck():
                return self.if_present(self.strike_door, event)
            case ev.DoorFoiled():
                return self.if_present(self.fail_at_door, event)
            case ev.Arrived():
                group = [event, *(each for each in queue if isinstance(each, ev.Arrived))]
                queue[:] = [each for each in queue if each not in group]
                return self.arrive(group)
            case ev.Announced():
                self.sound("page")
            case ev.Result():
                pass
            case _:
                assert_never(event)
        return iter(())

    def if_present(self, script: Callable[[Actor, E], Script], event: E) -> Script:
        """Run the script on the event's fighter, if he is on the board, and bring him into view."""
        if actor := self.by_id.get(event.fighter):
            self.action_tiles = self.action_tiles if actor.at in self.action_tiles else [actor.at]
            yield from script(actor, event)

    def move_door(self, event: ev.DoorMoved) -> Script:
        door, actor = self.actors.doors[event.at], self.by_id.get(event.fighter or "")
        self.action_tiles = [event.at]
        if actor:
            actor.face(event.at)
            yield self.tween_to(0.14, Keyframe(actor, actor.pose._replace(guard=1.2), heading(actor, event.at) * 0.2))
        if event.open:
            self.sound("creak")
        yield self.swing(door, event.open, 0.4 if event.open else 0.2)
        self.set_door(event.at, event.open)
        if not event.open:
            self.sound("slam")
            self.effects.puff("dust", Vector2(event.at) + Vector2(0, 0.3), 4)
            yield self.shudder(door)
        if actor:
            yield self.back_on_guard(actor)

    def strike_door(self, actor: Actor, event: ev.DoorStruck) -> Script:
        door, weapon, middle = self.actors.doors[event.at], self.weapon(actor, event.weapon), Vector2(event.at)
        self.action_tiles = [actor.at, event.at]
        actor.face(event.at)
        raised, struck = self.blow(actor, event.at, weapon, 0.15)
        yield from self.wind_up(weapon, raised)
        yield self.tween_to(0.08, struck, sharp=True)
        door.strength = event.strength
        self.sound("batter" if event.strength else "splinter")
        self.effects.picture("hit", middle, 0.2, 0.8)
        self.effects.words(f"−{event.damage}", middle + Vector2(0, -0.6), GOLD, 0.4)
        self.effects.puff(
            "splinter",
            middle,
            4 if event.strength else 18,
            heading(actor, event.at) * (-0.6 if event.strength else 1.6),
        )
        if event.strength:
            yield self.shudder(door)
        else:
            door.swing = 1
            self.set_door(event.at, True)
            self.effects.puff("dust", middle, 9)
            yield Tween(0.4)
        yield self.back_on_guard(actor)

    def fail_at_door(self, actor: Actor, event: ev.DoorFoiled) -> Script:
        self.float_text(actor, "Doorway blocked" if event.cause == "blocked" else "Kept from the door")
        yield Tween(0.4)

    def set_door(self, tile: Tile, open_: bool) -> None:
        self.actors.board = self.actors.board.with_tiles({tile: Terrain.OPEN_DOOR if open_ else Terrain.SHUT_DOOR})

    def back_on_guard(self, actor: Actor) -> Tween:
        return self.tween_to(0.14, Keyframe(actor, self.actors.guard(actor, self.by_id.get(actor.foe or ""))))

    def arrive(self, events: Sequence[ev.Arrived]) -> Script:
        """They walk on from behind, or from wherever there is floor."""
        board, ways = self.actors.board, []
        for event in events:
            actor, (x, y) = self.actors.bring_on(event.fighter, event.at), event.at
            behind = x - actor.facing, y
            start = min(board.steps(event.at), key=Vector2(behind).distance_to, default=event.at)
            ways.append((actor, Vector2(start if behind in board else behind) - event.at))
        self.action_tiles = [event.at for event in events]
        self.sound("horn")
        yield self.walk_on(ways, 0.9)

    def update_foes(self, event: ev.Engaged | ev.Parted) -> None:
        if (actor := self.by_id.get(event.fighter)) and (foe := self.by_id.get(event.foe)):
            for one, other in ((actor, foe), (foe, actor)):
                (one.foes.add if isinstance(event, ev.Engaged) else one.foes.discard)(other.id)
            self.actors.update_stances((actor, foe))

    def foil(self, actor: Actor, event: ev.Foiled) -> Script:
        match event.cause:
            case "no-room":
                self.float_text(actor, "No room")
            case "pinned":
                self.float_text(actor, "Pinned")
            case "fallen":
                return
            case _:
                assert_never(event.cause)
        yield Tween(0.3)

    def set_up(self, actor: Actor, _: ev.SetUp) -> Script:
        actor.edge = self.actors.level.rules.numbers.set_up_edge
        self.effects.picture("ring", chest(actor), 0.4)
        self.float_text(actor, f"Edge {signed(actor.edge)}", GOOD)
        yield Tween(0.16)

    def escape(self, actor: Actor, _: ev.Escaped) -> Script:
        self.sound("ready")
        self.float_text(actor, "Escaped", GOLD)
        actor.stride = 1
        yield from self.vanish(actor, 0.55, drift=(actor.facing, 0))

    def face_each_other(self, actor: Actor, foe: Actor, repose: bool = True) -> None:
        self.action_tiles = [actor.at, foe.at]
        for one, other in ((actor, foe), (foe, actor)):
            one.face(other.at)
            one.foe, one.pose = other.id, self.actors.guard(one, other) if repose else one.pose

    def weapon(self, actor: Actor, weapon_id: str) -> WeaponLook:
        return actor.look.weapon if weapon_id == actor.kit.weapon else weapon_look(self.actors.level.rules, weapon_id)

    def test(self, event: ev.Tested, wounds: bool) -> Script:
        """Animate the actions that failed. If the winner `wounds`, his blow follows before the loser recovers."""
        if event.first.fighter not in self.by_id or event.second.fighter not in self.by_id:
            return
        first, second = self.by_id[event.first.fighter], self.by_id[event.second.fighter]
        self.face_each_other(first, second)
        for actor, foe, throw in ((first, second, event.first), (second, first, event.second)):
            won = event.winner == actor.id
            if won and throw.action is Action.FEND and not throw.ready:
                yield self.tween_to(
                    0.14, self.blow(actor, foe.at, self.weapon(actor, throw.weapon), 0.6)[1], self.reel(foe, actor, 0.6)
                )
                self.float_text(foe, "Held off")
                yield Tween(0.16)
            elif won or throw.action is None:
                continue
            else:
                yield from self.failed_action(actor, foe, throw.action, self.weapon(actor, throw.weapon))
            if not wounds:
                yield self.recover(actor, foe, 0.14)

    def failed_action(self, actor: Actor, foe: Actor, action: Action, weapon: WeaponLook) -> Script:
        match action:
            case Action.STRIKE | Action.FEND | Action.TRICK:
                wall = self.wall_in_the_way(actor, foe)
                yield from self.hit_wall(actor, wall, weapon) if wall else self.parried(actor, foe, weapon)
            case Action.CLOSE | Action.RUSH | Action.WITHDRAW:
                lunge = heading(actor, foe.at) * (-0.22 if action is Action.WITHDRAW else 0.3)
                yield self.tween_to(
                    0.15, Keyframe(actor, actor.pose._replace(guard=1 if action is Action.RUSH else 0), lunge)
                )
            case Action.SET_UP | Action.DRAW | Action.WAIT | Action.MARCH | Action.PICK_UP | Action.DOOR:
                yield self.tween_to(0.15, self.block(actor, foe))
            case _:
                assert_never(action)

    def wall_in_the_way(self, actor: Actor, foe: Actor) -> Tile | None:
        """A barrier next to the actor, if cramped ground is what hampers his weapon."""
        level, board = self.actors.level, self.actors.board
        gap = gap_between(board, self.actors.sides(), actor.side, actor.at, foe.at)
        pair = footings(arms_of(level.rules, actor.kit), arms_of(level.rules, foe.kit), gap)
        if pair is None or actor.look.arm is None:
            return None
        own = pair[0]
        wanted = best_range(level.rules.options, own.hand.weapon, Ground.OPEN)
        cramped = own.range_modifier < 0 and best_range(level.rules.options, own.hand.weapon, own.gap.ground) < wanted
        if not (cramped or own.hindrance is Hindrance.GROUND):
            return None
        beside = sorted(DIRECTIONS, key=lambda way: (way[1], abs(way[0] - actor.facing * 0.4)))
        tiles = ((actor.at[0] + across, actor.at[1] + down) for across, down in beside)
        return next((tile for tile in tiles if board.is_barrier(tile)), None)

    def hit_wall(self, actor: Actor, wall: Tile, weapon: WeaponLook) -> Script:
        line = Vector2(wall) - actor.at
        contact = Vector2(actor.at) + line * 0.62 + Vector2(0 if line.x else actor.facing * 0.3, 0)
        way = contact - chest(actor)
        angle = Vector2(way.x * actor.facing, way.y).as_polar()[1]
        choke = max(0, weapon.length - 60) * 0.5 if weapon.grip > 15 else 0
        yield from self.wind_up(weapon, Keyframe(actor, holding(actor.look, 0, 4, angle - 65, choke)))
        yield self.tween_to(0.09, Keyframe(actor, holding(actor.look, angle, 8, angle, choke)), sharp=True)
        self.sound("wall")
        self.effects.sparks(contact, 18)
        self.effects.puff("dust", contact, 3)
        self.effects.words("No room to swing", chest(actor) + Vector2(0, 1.15 if line.y < 0 else -0.7), GOLD)
        for shudder in (24, 6, 18, 10):
            yield self.tween_to(0.06, Keyframe(actor, holding(actor.look, angle, 4, angle + shudder, choke, -6)))

    def parried(self, actor: Actor, foe: Actor, weapon: WeaponLook) -> Script:
        raised, struck = self.blow(actor, foe.at, weapon, 0.3)
        yield from self.wind_up(weapon, raised)
        yield self.tween_to(0.09, struck, self.block(foe, actor), sharp=True)
        meeting = chest(foe) + heading(foe, actor.at) * 0.36
        if foe.look.arm is None:
            self.dust(foe)
        elif foe.look.shield or actor.look.arm is None:
            self.sound("shield")
            self.effects.sparks(meeting, 4)
        else:
            self.sound("parry")
            self.effects.sparks(meeting)
        yield Tween(0.1)

    def wound(self, actor: Actor, event: ev.Wounded) -> Script:
        foe = self.by_id.get(event.by)
        if foe:
            self.face_each_other(foe, actor, repose=False)
        for hit, damage in enumerate(event.damages if foe else ()):
            assert foe
            weapon = self.weapon(foe, event.weapon)
            raised, struck = self.blow(foe, actor.at, weapon)
            kills = 0 < actor.health <= damage
            if event.riposte and not hit:
                yield from self.turn_aside(foe, actor, raised)
            else:
                hurry = _KILLING_WIND_UP if kills else 0.65 if hit else 1
                yield from self.wind_up(weapon, raised, self.on_guard(actor, foe), hurry=hurry)
            yield self.tween_to(0.08, struck, sharp=True)
            actor.health, actor.flash = max(event.health, actor.health - damage), not self.effects.reduced_motion
            self.sound("wound")
            self.hit_effect(weapon.style, foe, actor)
            self.float_text(actor, f"−{damage}", mix(BAD, WHITE, 0.2), 0.46)
            if kills:
                self.effects.picture("ring", chest(actor), _KILLING_HOLD, 1.5)
                yield Tween(_KILLING_HOLD)
            yield self.tween_to(0.14, self.reel(actor, foe))
        actor.health = event.health
        if foe:
            yield self.recover(actor, foe)

    def turn_aside(self, actor: Actor, foe: Actor, raised: Keyframe) -> Script:
        """The start of a riposte: he sweeps the foe's weapon wide, and the foe stumbles in, wide open."""
        along = heading(foe, actor.at)
        swept = Keyframe(foe, foe.pose._replace(angle=70 if foe.look.arm else 20, lean=24, guard=0), along * 0.3)
        self.sound("riposte")
        self.effects.picture("sweep", chest(actor) - along * 0.3, 0.4, angle=(-along).as_polar()[1])
        self.effects.sparks(chest(actor) - along * 0.4, 8)
        self.float_text(actor, "Riposte!", GOLD, 0.34)
        yield self.tween_to(0.2, raised, swept)
        yield Tween(0.1)

    def shake(self, actor: Actor, event: ev.Shaken) -> Script:
        if foe := self.by_id.get(event.by):
            self.face_each_other(foe, actor)
            along, rush = heading(foe, actor.at), event.action is Action.RUSH
            if fend := event.action is Action.FEND:
                yield self.tween_to(0.12, self.blow(foe, actor.at, foe.look.weapon, 0.4)[1], sharp=True)
            elif rush:
                yield self.tween_to(
                    0.1, Keyframe(foe, foe.pose._replace(guard=1.2, lean=18, angle=-84), along * 0.36), sharp=True
                )
                self.effects.picture("flash", chest(actor) - along * 0.3)
            else:  # a Trick: he picks up grit and throws it
                yield self.tween_to(0.2, Keyframe(foe, foe.pose._replace(lean=30, guard=0.4), Vector2(0, 0.06)))
                yield self.tween_to(0.08, Keyframe(foe, foe.pose._replace(lean=-6, guard=1.3), along * 0.2), sharp=True)
                self.effects.puff("dust", chest(foe) + along * 0.3, 9, (chest(actor) - chest(foe)) * 2.2 - (0, 0.5))
                yield Tween(0.14)
            self.sound("shove" if rush or fend else "trick")
            self.effects.puff("star", chest(actor) + Vector2(0, -0.38), 5)
            self.float_text(actor, "Rushed" if rush else "Fended off" if fend else "Tricked", GOLD)
            yield self.tween_to(0.18, self.reel(actor, foe, 1.5))
            yield self.recover(actor, foe)
        actor.edge = self.actors.level.rules.numbers.shaken_edge

    def get_inside(self, actor: Actor, event: ev.GotInside) -> Script:
        if not (foe := self.by_id.get(event.foe)):
            return
        self.face_each_other(actor, foe)
        along = heading(actor, foe.at)
        self.sound("swing")
        self.effects.picture("streak", chest(actor) + along * 0.1, 0.3, angle=along.as_polar()[1])
        lifted = Keyframe(foe, foe.pose._replace(angle=-96, lean=-12), along * 0.08)
        yield self.tween_to(
            0.16, Keyframe(actor, actor.pose._replace(lean=30), along * 0.38 + Vector2(0, 0.08)), lifted
        )
        self.float_text(actor, "Inside!", GOLD)
        yield Tween(0.14)
        yield self.recover(actor, foe)

    def steps(self, events: list[ev.Stepped]) -> Script:
        movers = [(self.by_id[step.fighter], step) for step in events if step.fighter in self.by_id]
        if not movers:
            return
        driven = next((actor for actor, step in movers if step.cause == "driven"), None)
        self.action_tiles = [step.end for _, step in movers]
        for actor, step in movers:
            match step.cause:
                case "march":
                    actor.face(step.end)
                case "rush":
                    actor.pose = actor.pose._replace(guard=1.2, lean=18, angle=-84)
                    self.dust(actor)
                case "driven":
                    actor.pose = actor.pose._replace(lean=-18)
                    self.sound("shove")
                    self.effects.picture("flash", chest(actor) - heading(actor, step.end) * 0.35)
                    self.dust(actor, 6)
                case "close" | "withdraw" | "trade":
                    pass
                case _:
                    assert_never(step.cause)
        self.sound("step")
        seconds = 0.19 if events[0].cause in ("march", "rush") else 0.24
        yield from self.walk([(actor, step.end) for actor, step in movers], seconds, driven)
        self.actors.update_stances(actor for actor, step in movers if step.cause != "march" or actor.foes)

    def fall(self, actor: Actor, event: ev.Fell) -> Script:
        actor.at, actor.health, actor.die = event.at, 0, None
        self.sound("pit" if event.pit else "fall")
        if event.pit:
            yield self.tween_to(
                0.16, Keyframe(actor, actor.pose._replace(lean=-36, angle=-110, guard=1), Vector2(0, -0.2))
            )
            yield from self.vanish(actor, 0.6, shrink=True, drift=(0, 0.3))
            return
        if killer := self.by_id.get(event.by):
            actor.facing = facing_killer(actor.at, killer.at)
        yield self.tween_to(0.14, Keyframe(actor, actor.pose._replace(lean=6), Vector2(0, 0.04)))
        yield self.tween_to(0.26, Keyframe(actor, *lying(actor.look, actor.facing)), sharp=True)
        self.dust(actor, 7)
        self.actors.bodies.append(Body(actor.at, actor.look, actor.facing))
        yield from self.vanish(actor, 0.2)

    def rearm(self, actor: Actor, event: ev.Rearmed) -> Script:
        rules, dropped, drawing = self.actors.level.rules, self.actors.dropped, event.action is Action.DRAW
        yield self.tween_to(
            0.2,
            Keyframe(actor, actor.pose._replace(x=-4, y=-24, angle=40) if drawing else actor.pose._replace(lean=42)),
        )
        if drawing and actor.kit.sidearm:
            actor.kit = draw(rules, actor.kit, in_a_fight=event.dropped is not None)[0]
        elif not drawing:
            actor.kit = pick_up(rules, actor.kit, event.weapon)[0]
            if lying := [index for index, each in enumerate(dropped) if each == Dropped(event.at, event.weapon)]:
                del dropped[lying[-1]]
        actor.look = self.actors.look(actor.id, actor.kit, actor.side)
        if event.dropped:
            dropped.append(Dropped(event.at, event.dropped))
            self.sound("drop")
            self.dust(actor, 3)
        self.sound("draw")
        yield self.tween_to(0.16, Keyframe(actor, holding(actor.look, -60, 22, -72)))
        self.effects.picture("flash", chest(actor) + Vector2(actor.facing * 0.36, -0.6), 0.25, 0.5)
        yield Tween(0.1)
        yield self.back_on_guard(actor)
