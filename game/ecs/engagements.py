"""Keeps the Engagement entities up to date after every step, arrival, fall, change of weapon and door."""

from collections.abc import Iterable

import esper

from game.ecs.components import Engagement
from game.ecs.world import Body, Pairs, World
from game.rules.events import Engaged, Parted, StepCause, Stepped
from game.rules.footing import footings, gap_along
from game.rules.ground import EXTENDED
from game.rules.level import OTHER
from game.rules.reach import stays_inside
from game.rules.records import builder
from game.rules.state import State
from game.rules.terrain import Tile, distance

_stepped, _engaged, _parted = builder(Stepped), builder(Engaged), builder(Parted)


def engage_all(world: World, state: State) -> None:
    """Make the Engagements of a new world, with the reach and rolls that its state records."""
    pairs: Pairs = {}
    for body in world.bodies.values():
        if body.identity.side == "red":
            _add(pairs, body, world.near("blue", body.position.tile))
    _update(world, pairs)
    for recorded in state.engagements:
        if found := world.bodies[recorded.red].engagements.get(recorded.blue):
            set_inside(found, recorded.inside)
            found.rolls = recorded.rolls
    world.events.clear()


def set_inside(engagement: Engagement, inside: bool) -> None:
    red = engagement.footings[0]
    if red.inside != inside:
        # Only an off-hand depends on it, and that takes over only where it can attack: the pair stays engaged.
        engagement.footings = footings(red.arms, red.foe_arms, red.gap, inside) or engagement.footings


def step(world: World, *moves: tuple[Body, Tile, StepCause, str | None]) -> None:
    """Move one fighter, or two at once. The first is the one whose step it is."""
    standing = []
    for move in moves:
        world.lift(move[0])
    for body, end, cause, other in moves:
        start = body.position.tile
        world.events.append(_stepped(body.identity.id, start, end, cause, other))
        if cause == "driven" and not world.board.is_floor(end):
            # Down a pit he neither engages anyone nor stands in anyone's line.
            body.position.tile = end
            _part_all(world, body)
        else:
            world.put(body, end)
            standing.append((body, start))
    pairs: Pairs = {}
    for body, start in standing:
        _add_affected(world, pairs, body, start, world.near(OTHER[body.identity.side], body.position.tile))
    if pairs:
        _update(world, pairs, [body for body, _ in standing])


def lone_step(world: World, body: Body, end: Tile, cause: StepCause = "march", other: str | None = None) -> None:
    """`step` for one fighter, on to free floor. Far from any foe there is no pair to update."""
    start, who = body.position.tile, body.identity
    world.events.append(_stepped(who.id, start, end, cause, other))
    world.move(body, end)
    if (foes := world.near(OTHER[who.side], end)) or body.engagements:
        pairs: Pairs = {}
        _add_affected(world, pairs, body, start, foes)
        _update(world, pairs, (body,))


def rearmed(world: World, body: Body) -> None:
    pairs: Pairs = {}
    _add(pairs, body, world.near(OTHER[body.identity.side], body.position.tile))
    for engagement in body.engagements.values():
        set_inside(engagement, False)
    _update(world, pairs)


def terrain_changed(world: World, tile: Tile, by: Body | None) -> None:
    """A door has opened or shut, which changes the lines through it and the ground beside it."""
    pairs: Pairs = {}
    for body in world.bodies.values():
        if body.identity.side == "red" and distance(body.position.tile, tile) <= EXTENDED + 1:
            _add(pairs, body, world.near("blue", body.position.tile))
    _update(world, pairs, [by] if by else [])


def join(world: World, bodies: Iterable[Body]) -> None:
    """Fighters have been put on the board together."""
    pairs: Pairs = {}
    for body in bodies:
        _add_affected(world, pairs, body, body.position.tile, world.near(OTHER[body.identity.side], body.position.tile))
    _update(world, pairs)


def leave(world: World, bodies: Iterable[Body]) -> None:
    """Take fighters off the board together."""
    tiles = []
    for body in bodies:
        _part_all(world, body)
        if body.position.tile in world.occupants:
            world.lift(body)
        del world.bodies[body.identity.id]
        esper.delete_entity(body.entity, immediate=True)
        tiles.append(body.position.tile)
    pairs: Pairs = {}
    for tile in tiles:
        if tile in world.lines_over:
            _add_across(world, pairs, tile)
    _update(world, pairs)


def _add_affected(world: World, pairs: Pairs, body: Body, start: Tile, foes: list[Body]) -> None:
    """The pairs that a step may have changed: his own with the `foes` near him, and those whose line he crosses."""
    if body.engagements:
        _add(pairs, body, map(world.bodies.__getitem__, body.engagements))
    _add(pairs, body, foes)
    for tile in (start, body.position.tile):
        if tile in world.lines_over:
            _add_across(world, pairs, tile)


def _add(pairs: Pairs, body: Body, foes: Iterable[Body]) -> None:
    rank = body.identity.rank
    if body.identity.side == "red":
        for foe in foes:
            pairs[rank, foe.identity.rank] = body, foe
    else:
        for foe in foes:
            pairs[foe.identity.rank, rank] = foe, body


def _add_across(world: World, pairs: Pairs, tile: Tile) -> None:
    """The pairs to whom it matters whether anybody stands on that tile."""
    at = world.occupants.get
    for ranks, (red, blue) in world.lines_over.pop(tile).items():
        if at(red.position.tile) is red and at(blue.position.tile) is blue:
            pairs[ranks] = red, blue


def _update(world: World, pairs: Pairs, movers: Iterable[Body] = ()) -> None:
    """Create, change or end the Engagement of each pair."""
    board, sides = world.board, world.sides
    for ranks in sorted(pairs):
        red, blue = bodies = pairs[ranks]
        line = board.line(red.position.tile, blue.position.tile)
        gap = gap_along(line, sides, "red") if line else None
        if found := red.engagements.get(blue.identity.id):
            before = found.footings[0]
            inside = gap is not None and stays_inside(before.inside, before.gap.distance, gap.distance)
            if pair := footings(red.equipment.arms, blue.equipment.arms, gap, inside):
                found.footings = pair
            else:
                world.part(red, blue)
                world.events.append(_parted(found.red, found.blue))
        elif gap and (pair := footings(red.equipment.arms, blue.equipment.arms, gap, False)):
            world.engage(red, blue, Engagement(red.identity.id, blue.identity.id, ranks, pair))
            world.events.append(_engaged(red.identity.id, blue.identity.id))
            for mover in movers:
                for body in (red, blue):
                    body.status.halted |= mover is body or mover.identity.side != body.identity.side
        elif not gap or gap.blockers == "nobody":
            continue  # they are out of range, whoever comes between
        for tile in line.between if line else ():
            world.lines_over[tile][ranks] = bodies


def _part_all(world: World, body: Body) -> None:
    for foe in list(body.engagements):
        world.part(body, world.bodies[foe])
