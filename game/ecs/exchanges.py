"""Carries a won test through `rules.exchange`, and applies what comes back."""

from collections.abc import Sequence
from typing import assert_never

from game.ecs import engagements
from game.ecs.world import Body, World
from game.rules.dice import LOTS
from game.rules.effects import Effect, GetInside, HitFoe, PushIntoPit, ShakeFoe, ShoveFoe, StepBlocked, TakeStep
from game.rules.events import Fell, Foiled, GotInside, Shaken, StepCause, Wounded
from game.rules.exchange import blow, exchange
from game.rules.orders import BLOWS, FOOTWORK, Action
from game.rules.records import builder
from game.rules.space import BoardSpace
from game.rules.terrain import Tile

_STEP_CAUSES: dict[Action, StepCause] = {Action.CLOSE: "close", Action.WITHDRAW: "withdraw", Action.RUSH: "rush"}
_wounded, _shaken = builder(Wounded), builder(Shaken)
_SET_UP = Action.SET_UP  # quicker to look up than a member


def apply_order(world: World, body: Body, foe: Body) -> Fell | None:
    """Apply the winner's order. If it fells the foe, the caller takes him off the board, with `fall`."""
    who, foe_id, action = body.identity.id, foe.identity.id, body.status.order.action
    fell = None
    for effect in _effects(world, body, foe):
        match effect:
            case HitFoe():
                health, damages = foe.health, effect.damages
                was_standing, health.left = health.left > 0, max(0, health.left - sum(damages))
                foe.status.wounded = True
                hits = len(damages), damages[0], health.left, damages[0] - damages[-1]
                world.events.append(_wounded(foe_id, who, effect.weapon, effect.distance, *hits, action is _SET_UP))
                if was_standing and not health.left:
                    fell = Fell(foe_id, foe.position.tile, who)
            case TakeStep():
                own = body, effect.after.at, _STEP_CAUSES[action], foe_id
                if friend := world.occupants.get(effect.after.at):
                    engagements.step(world, own, (friend, body.position.tile, "trade", who))
                else:
                    engagements.lone_step(world, *own)
            case ShoveFoe():
                own = body, effect.after.at, _STEP_CAUSES[action], foe_id
                engagements.step(world, own, (foe, effect.after.foe_at, "driven", who))
            case GetInside():
                engagements.set_inside(body.engagements[foe_id], True)
                world.events.append(GotInside(who, foe_id))
            case ShakeFoe():
                foe.status.shaken = True
                world.events.append(_shaken(foe_id, who, action))
            case StepBlocked():
                world.events.append(Foiled(who, action, "no-room", foe_id))
            case PushIntoPit():
                fell = Fell(foe_id, foe.position.tile, who, pit=True)
            case _:
                assert_never(effect)
    return fell


def fall(world: World, fallen: list[Fell]) -> None:
    world.events += fallen
    bodies = [world.bodies[fell.fighter] for fell in fallen]
    for body, fell in zip(bodies, fallen, strict=True):
        if body.status.levels and body.status.order.action in FOOTWORK:
            world.events.append(Foiled(fell.fighter, body.status.order.action, "fallen", body.status.order.foe))
    engagements.leave(world, bodies)


def _effects(world: World, body: Body, foe: Body) -> Sequence[Effect[BoardSpace]]:
    status, foes = body.status, foe.status.order
    action, found = status.order.action, body.engagements.get(foe.identity.id)
    foe_action = foes.action if foes.aim == body.identity.id else None
    if found and action in BLOWS:
        footing = found.footings[body.identity.side == "blue"]
        return blow(action, status.levels, status.ready, footing, foe_action)
    inside = found is not None and found.footings[0].inside
    arms, foe_arms, space = body.equipment.arms, foe.equipment.arms, _space(world, body, foe)
    return exchange(action, status.levels, status.ready, arms, foe_arms, inside, space, foe_action).effects


def _space(world: World, body: Body, foe: Body) -> BoardSpace:
    order, tile = body.status.order, body.position.tile
    lot = world.dice.roll(world.round, body.identity.id, "step", LOTS)
    waiting: frozenset[Tile] = frozenset()
    if order.action is Action.WITHDRAW:
        friends = world.near(body.identity.side, tile)
        waiting = frozenset(friend.position.tile for friend in friends if friend.status.order.action is Action.WAIT)
    return BoardSpace(world.board, world.sides, tile, foe.position.tile, order.towards, waiting, lot)
