"""Checks that a stored state fits its level, before a battle goes on from it."""

from collections.abc import Iterator
from dataclasses import replace

from game.rules.arrivals import yet_to_come
from game.rules.doors import board_now
from game.rules.kit import kit_faults
from game.rules.level import Level
from game.rules.state import State


def state_faults(level: Level, state: State) -> Iterator[str]:
    """The level must be faultless."""
    if faults := list(_change_faults(level, state)):
        yield from faults
        return
    known, board, to_come = level.rules.by_id, board_now(level, state.doors), yet_to_come(level, state.arrived)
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
        if fighter.id in to_come:
            yield f"{fighter.id} has not arrived yet"
        if not (board if fighter.id in sides else level.open_board).is_floor(fighter.at):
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
    due = [man for man in to_come.values() if not level.is_hidden(man)]
    if state.result is None and len({*sides.values(), *(man.side for man in due)}) < 2:
        yield "a side has nobody left, yet the battle is not over"
    for dropped in state.dropped:
        if dropped.weapon not in known or not level.open_board.is_floor(dropped.at):
            yield f"'{dropped.weapon}' cannot lie on tile {list(dropped.at)}"


def _change_faults(level: Level, state: State) -> Iterator[str]:
    """Doors, events and the counts of objectives."""
    if len({door.at for door in state.doors}) != len(state.doors):
        yield "a door is listed twice"
    for door in state.doors:
        start = level.starting_doors.get(door.at)
        if start is None:
            yield f"the level has no door at {list(door.at)}"
        elif door.barred_by != start.barred_by or not (0 if door.open else 1) <= door.strength <= start.strength:
            yield f"the door at {list(door.at)} cannot have come to that state"
    if not all(0 <= index < len(level.events) for index in state.fired):
        yield "an event has fired that the level does not have"
    groups = {man.group for man in level.fighters}
    if not groups.issuperset([*state.arrived, *(stance.group for stance in state.stances)]):
        yield "it names a group that the level does not have"
    for group, round_ in level.late_groups.items():
        if round_ and round_ < state.round and group not in state.arrived:
            yield f"a group that was due in round {round_} has not arrived"
    if len(state.more_held) != len(level.more_objectives):
        yield "it does not count each of the level's objectives"
