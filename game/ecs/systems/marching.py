"""Results, step 4: marchers take one step each in step order, until none can move."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import filterfalse

import esper

from game.ecs.doors import use_door
from game.ecs.engagements import lone_step, step
from game.ecs.world import Body, World
from game.rules.dice import LOTS
from game.rules.doors import pursuit_board
from game.rules.events import Foiled
from game.rules.orders import Action
from game.rules.steps import straightest
from game.rules.terrain import Tile

_MARCH = frozenset({Action.MARCH})


@dataclass(slots=True)
class _Marcher:
    body: Body
    limit: int  # of his steps
    path: tuple[Tile, ...]  # his order's, unless a door may get in the way
    steps: int = 0
    last_pass: int = 0


class MarchingSystem(esper.Processor):
    def process(self, world: World) -> None:
        if _MARCH.isdisjoint(world.actions):
            return
        marchers = {}
        for body in world.ordered(_MARCH):
            order, who = body.status.order, body.identity.id
            if body.status.pinned:
                world.events.append(Foiled(who, order.action, "pinned"))
            elif order.foe is not None and order.foe not in world.bodies:
                world.events.append(Foiled(who, order.action, "fallen", order.foe))
            else:
                limit = body.status.allowance if order.foe else min(body.status.allowance, len(order.path))
                marchers[who] = _Marcher(body, limit, () if world.doorways else order.path)
        occupants, this_pass, moved = world.occupants, 0, True
        while moved:
            this_pass, moved = this_pass + 1, False
            for marcher in marchers.values():
                steps = marcher.steps
                if steps >= marcher.limit or marcher.last_pass == this_pass or marcher.body.status.halted:
                    continue
                if marcher.path and marcher.path[steps] not in occupants:  # most steps leave nothing to choose
                    lone_step(world, marcher.body, marcher.path[steps])
                    marcher.steps, marcher.last_pass, moved = steps + 1, this_pass, True
                elif _advance(world, marcher, marchers, this_pass):
                    moved = True


def _advance(world: World, marcher: _Marcher, marchers: dict[str, _Marcher], this_pass: int) -> bool:
    """Give him his step of this pass, if he has one."""
    if not (wanted := _wanted(world, marcher)):
        return False
    body, occupants = marcher.body, world.occupants
    if world.doorways and (shut := [each for each in wanted if world.board.is_barrier(each)]):
        wanted = [each for each in wanted if each not in shut]
        if all(each in world.occupants for each in wanted):
            body.status.halted = True
            use_door(world, body, world.doorways[_choose(world, marcher, shut)].door)
            return True
    if len(wanted) > 1:
        free: Sequence[Tile] = list(filterfalse(occupants.__contains__, wanted))
    else:
        free = () if not wanted or wanted[0] in occupants else wanted
    if free:
        lone_step(world, body, free[0] if len(free) == 1 else _choose(world, marcher, free))
        marcher.steps, marcher.last_pass = marcher.steps + 1, this_pass
        return True
    who, tile = body.identity.id, body.position.tile
    for each in wanted:
        other = world.occupants[each]
        friend = marchers.get(other.identity.id) if other.identity.side == body.identity.side else None
        if friend and friend.last_pass != this_pass and tile in _wanted(world, friend):
            step(world, (body, each, "march", other.identity.id), (other, tile, "march", who))
            for mover in (marcher, friend):
                mover.steps, mover.last_pass = mover.steps + 1, this_pass
            return True
    return False


def _wanted(world: World, marcher: _Marcher) -> Sequence[Tile]:
    """The tiles that would do for his next step, taken, shut or not; none once he has stopped."""
    status = marcher.body.status
    if status.halted or marcher.steps >= marcher.limit:
        return ()
    board, tile = world.board, marcher.body.position.tile
    if status.order.foe is None:
        ahead = status.order.path[marcher.steps : marcher.steps + 1]
        # A door that was shut this round may have put a corner in his way.
        return ahead if not world.doorways else [each for each in ahead if each in board.through_doors.steps(tile)]
    foe_at = world.bodies[status.order.foe].position.tile
    if world.doorways:
        board = pursuit_board(board, tile, foe_at, world.rules.numbers.move)
    return board.steps_towards(tile, foe_at)


def _choose(world: World, marcher: _Marcher, free: Sequence[Tile]) -> Tile:
    body = marcher.body
    if foe := body.status.order.foe:
        free = _straightest_to(body.position.tile, tuple(free), world.bodies[foe].position.tile)
    if len(free) == 1:
        return free[0]
    return free[world.dice.roll(world.round, body.identity.id, f"march {marcher.steps}", LOTS) % len(free)]


@lru_cache(maxsize=4096)
def _straightest_to(start: Tile, steps: tuple[Tile, ...], end: Tile) -> Sequence[Tile]:
    return straightest(start, steps, end[0] - start[0], end[1] - start[1])
