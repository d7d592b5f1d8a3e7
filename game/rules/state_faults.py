"""Checks that a stored state fits its level, before a battle goes on from it."""

from collections.abc import Iterator
from dataclasses import replace

from game.rules.kit import kit_faults
from game.rules.level import Level
from game.rules.state import State


def state_faults(level: Level, state: State) -> Iterator[str]:
    """The level must be faultless."""
    known = level.rules.by_id
    sides = {fighter.id: fighter.side for fighter in state.fighters}
    if not 1 <= state.round <= level.last_round:
        yield f"round {state.round} is not one of this level's"
    if len({fighter.at for fighter in state.fighters}) != len(state.fighters) or len(sides) != len(state.fighters):
        yield "two fighters share a tile or an id"
    for fighter in state.fighters + state.escaped:
        if fighter.id not in level.roster or level.roster[fighter.id].side != fighter.side:
            yield f"the level has no {fighter.side} fighter '{fighter.id}'"
        if not 0 <= fighter.waypoints <= len(level.routes.get(fighter.id, ())):
            yield f"{fighter.id} cannot have passed {fighter.waypoints} waypoints"
        if not level.board.is_floor(fighter.at):
            yield f"{fighter.id} cannot stand on tile {list(fighter.at)}"
        if not 1 <= fighter.health <= fighter.kit.health:
            yield f"{fighter.id} cannot have {fighter.health} health"
        # In play any weapon can end up slung as a sidearm.
        kit = replace(fighter.kit, sidearm=None) if fighter.kit.sidearm in known else fighter.kit
        yield from (f"{fighter.id}: {cause}" for _, cause in kit_faults(level.rules, kit))
    if len({(pair.red, pair.blue) for pair in state.engagements}) != len(state.engagements):
        yield "an Engagement is listed twice"
    for pair in state.engagements:
        if (sides.get(pair.red), sides.get(pair.blue)) != ("red", "blue"):
            yield f"'{pair.red}' and '{pair.blue}' cannot be engaged"
        elif pair.rolls is None and state.result is None:
            yield f"{pair.red} and {pair.blue} have not rolled Speed"
    if state.result is None and sorted(state.step_order) != sorted(sides):
        yield "the step order does not list each fighter once"
    if state.result is None and len(set(sides.values())) < 2:
        yield "a side has nobody left, yet the battle is not over"
    for dropped in state.dropped:
        if dropped.weapon not in known or not level.board.is_floor(dropped.at):
            yield f"'{dropped.weapon}' cannot lie on tile {list(dropped.at)}"
