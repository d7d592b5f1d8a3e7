"""When to shut a door: on a pursuer, or across the line of a weapon that holds him at bay.

It cannot go on for ever. A door that has been opened in this battle is shut only on foes who would have to break it,
and only if no friend has business on the other side.
"""

from collections.abc import Callable, Iterator, Mapping

from game.ai.hints import Hint
from game.ai.holding_on import help_due
from game.ai.stances import Assignment
from game.rules.doors import door_use, doors_beside
from game.rules.level import OTHER, DoorState
from game.rules.orders import WAIT, Action, Order, march
from game.rules.reach import Reach
from game.rules.state import FighterState
from game.rules.steps import descend
from game.rules.terrain import Tile, distance
from game.rules.view import EngagementView, View

_PURSUIT_ROUNDS = 3  # a foe who can be at the door within this many is a pursuer
_WAY_ROUND = 3  # steps: a door shuts nobody out if going round it adds no more than this
_ROUNDS_LOST = 2  # by stopping to shut a door

Assignments = Mapping[str, Assignment]


def break_the_line(view: View, man: FighterState, assignments: Assignments) -> dict[str, Hint]:
    """For an engaged fighter, if all his foes are through one door. A wound would foil him, so he picks his round."""
    engagements, assignment = view.engagements[man.id], assignments[man.id]
    for door in _shuttable(view, man, man.at):
        foes = [view.fighters[foe] for foe in engagements]
        lines = [view.board.line(man.at, foe.at) for foe in foes]
        if door.at in view.sides or not all(line and door.at in line.between for line in lines):
            continue
        if any(pair.foe_footing.can_attack and pair.foe_roll.ready for pair in engagements.values()):
            continue
        beyond, shut = _beyond(view, door.at, man.at), Order(Action.DOOR, towards=door.at)
        friends = [each for each in view.band(man.side) if each is not man]
        if any(beyond(each.at) or _strikes_through(view, each, door.at) for each in friends):
            continue
        if _keeps_out(view, door, foes) and not _is_needed(assignments, beyond) and _has_time(view, man, assignment):
            return {man.id: Hint(shut, "Shuts the door on them: they will have to break it down.")}
        outranged = all(map(_is_outranged, engagements.values()))
        if outranged and not door.was_opened and not (assignment.tile and beyond(assignment.tile)):
            return {man.id: Hint(shut, "Shuts the door across the line of a weapon that holds this fighter at bay.")}
    return {}


def shut_on_pursuers(view: View, assignments: Assignments, hints: Mapping[str, Hint]) -> dict[str, Hint]:
    """New orders for the unengaged: one for each door, who shuts it, or marches to where he can next round."""
    free = [view.fighters[id_] for id_ in hints if not view.engagements[id_] and assignments[id_].kind != "fight"]
    paths = {id_: (view.fighters[id_].at, *hint.order.path[: view.allowance(id_)]) for id_, hint in hints.items()}
    offers = [
        (len(path), man.id, door, path)
        for man in free
        if _has_time(view, man, assignments[man.id])
        for door, path in _chances(view, man, paths[man.id], hints[man.id].order is WAIT)
    ]
    changed: dict[str, Hint] = {}
    served = set()
    # One who is there already comes first; then the last to go through.
    for _, id_, door, path in sorted(offers, key=lambda offer: (offer[0] > 0, -offer[0])):
        if id_ in changed or door.at in served:
            continue
        man = view.fighters[id_]
        ends = [paths.get(each.id, (each.at,))[-1 if path else 0] for each in view.band(man.side) if each is not man]
        if _is_worth_shutting(view, man, door, path, ends, assignments, hints[id_].order is WAIT):
            served.add(door.at)
            changed[id_] = (
                Hint(march(path), "Stops by the door, to shut it on them.")
                if path
                else Hint(Order(Action.DOOR, towards=door.at), "Shuts the door on them.")
            )
    return changed


def _chances(
    view: View, man: FighterState, path: tuple[Tile, ...], idle: bool
) -> Iterator[tuple[DoorState, tuple[Tile, ...]]]:
    """The doors that he could shut, each with the March that would bring him beside it: none if he is there."""
    for door in _shuttable(view, man, man.at):
        if door.at not in view.sides and door.at not in path:
            yield door, ()
    for place in range(1, len(path)):
        for door in _shuttable(view, man, path[place]):
            if door.at == path[place - 1]:
                yield door, path[1 : place + 1]
    allowance = view.allowance(man.id)
    for door in view.doors.values() if idle else ():
        if door.open and 1 < distance(man.at, door.at) <= allowance + 1:
            walk = descend(view.board, view.board.walks_to(door.at), man.at, allowance + 1, view.sides)
            if walk[-1:] == (door.at,) and walk[-2] not in view.sides and door in _shuttable(view, man, walk[-2]):
                yield door, walk[:-1]


def _is_worth_shutting(
    view: View,
    man: FighterState,
    door: DoorState,
    path: tuple[Tile, ...],
    friends: list[Tile],
    assignments: Assignments,
    idle: bool,
) -> bool:
    beyond, walks = _beyond(view, door.at, path[-1] if path else man.at), view.board.walks_to(door.at)
    foes = view.band(OTHER[man.side])
    pursuers = [foe for foe in foes if walks[foe.at] <= _PURSUIT_ROUNDS * view.arms[foe.id].move and beyond(foe.at)]
    if not pursuers or any(map(beyond, friends)) or _is_needed(assignments, beyond):
        return False
    if path and any(walks[foe.at] <= view.arms[foe.id].move for foe in pursuers):
        return False  # they would be in the doorway before he could shut it
    others = [view.doors[leaf] for leaf in _leaves(view, door.at)[1:]]
    if any(leaf.broken or (leaf.open and not idle) for leaf in others):
        return False  # half a gate stops nobody, and only a man with nothing else to do has time for the rest
    if _keeps_out(view, door, pursuers):
        return True
    # A latch costs them less than a round, so it is worth only the time of a man who has nothing else to do.
    plays_for_time = view.level.defender == man.side or bool(help_due(view, man.side))
    return idle and not path and plays_for_time and not door.was_opened


def _is_outranged(pair: EngagementView) -> bool:
    """A line through a door is at most 2 tiles long, so it is reach that keeps him from answering, more than range."""
    return not pair.footing.can_attack or (pair.footing.reach is Reach.AT_BAY and not pair.roll.ready)


def _shuttable(view: View, man: FighterState, tile: Tile) -> list[DoorState]:
    doors = (view.doors[at] for at in doors_beside(view.doors, tile))
    return [door for door in doors if not door.broken and door_use(door, man.side, view.arms[man.id]) == "shut"]


def _leaves(view: View, door: Tile) -> list[Tile]:
    """That door and those that make one gate with it."""
    leaves = [door]
    for leaf in leaves:
        leaves += [each for each in doors_beside(view.doors, leaf) if each not in leaves]
    return leaves


def _beyond(view: View, door: Tile, near: Tile) -> Callable[[Tile], bool]:
    """Tells whether a tile is on the other side of the door from `near`."""
    board = view.board.through_doors
    leaves = _leaves(view, door)
    direct, round_it = board.walks_to(near), board.walks_round([near], leaves)
    return lambda tile: tile in leaves or round_it[tile] > direct[tile] + _WAY_ROUND


def _keeps_out(view: View, door: DoorState, foes: list[FighterState]) -> bool:
    return all(door_use(door, foe.side, view.arms[foe.id]) == "strike" for foe in foes)


def _is_needed(assignments: Assignments, beyond: Callable[[Tile], bool]) -> bool:
    """Whether anyone of the side would open the door again."""
    return any(each.tile is None or any(map(beyond, (each.tile, *each.route))) for each in assignments.values())


def _strikes_through(view: View, man: FighterState, door: Tile) -> bool:
    foes = (view.fighters[foe] for foe, pair in view.engagements[man.id].items() if pair.footing.can_attack)
    return any((line := view.board.line(man.at, foe.at)) and door in line.between for foe in foes)


def _has_time(view: View, man: FighterState, assignment: Assignment) -> bool:
    """One who makes for a goal does not stop if he is nearly there, or if he would then be too late."""
    if not assignment.goals or man.at in assignment.goals:
        return True
    walk, move = view.board.through_doors.walks_to(*assignment.goals)[man.at], view.arms[man.id].move
    return view.allowance(man.id) < walk <= (view.level.last_round - view.state.round - _ROUNDS_LOST) * move
