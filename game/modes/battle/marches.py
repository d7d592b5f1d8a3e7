"""March previews: how far each would get, and where several fighters sent to one tile should stand."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from game.battle import Battle
from game.modes.battle.round_events import events_by_type
from game.rules.dice import SeededDice
from game.rules.events import DoorMoved, DoorStruck
from game.rules.level import Side
from game.rules.orders import Action, Orders
from game.rules.terrain import Tile
from game.rules.view import View
from game.rules.walks import NO_WALK
from game.text.numbers import listed, tiles


@dataclass(frozen=True, slots=True)
class March:
    steps: tuple[Tile, ...]  # the steps taken this round
    rest: tuple[Tile, ...]  # what is left of his path for later rounds
    meets: tuple[str, ...]  # the foes he becomes engaged with, which stops him
    door: DoorMoved | DoorStruck | None = None  # what he does to the shut door at which he stops


def scratch_battle(view: View) -> Battle:
    return Battle.imagine(view, SeededDice("preview"))


def preview(view: View, side: Side, orders: Orders, scratch: Battle | None = None) -> dict[str, March]:
    """Run one side's Marches in a scratch battle in which everyone else Waits. A given `scratch` cannot be reused."""
    marching = {id_: order for id_, order in orders.items() if order.action is Action.MARCH}
    if not marching:
        return {}
    scratch = scratch or scratch_battle(view)
    fought = scratch.fight(marching, {}) if side == "red" else scratch.fight({}, marching)
    steps: dict[str, list[Tile]] = {id_: [] for id_ in marching}
    meets: dict[str, list[str]] = {id_: [] for id_ in marching}
    events = events_by_type(fought)
    for step in events.steps:
        steps[step.fighter].append(step.end)
    for pair in events.engagements:
        own, foe = (pair.fighter, pair.foe) if side == "red" else (pair.foe, pair.fighter)
        meets.get(own, []).append(foe)
    doors = {event.fighter: event for event in events.doors}
    return {
        id_: March(tuple(steps[id_]), order.path[len(steps[id_]) :], tuple(meets[id_]), doors.get(id_))
        for id_, order in marching.items()
    }


def march_effect(view: View, fighter: str, march: March, names: Mapping[str, str], stopper: str | None = None) -> str:
    """What a previewed March would do. `stopper` is the name of a foe who may cut it short."""
    outcome = _unhindered_effect(view, fighter, march, names)
    return f"{outcome} {stopper} may come into reach and stop it sooner." if stopper else outcome


def _unhindered_effect(view: View, fighter: str, march: March, names: Mapping[str, str]) -> str:
    gone = f"Goes {tiles(len(march.steps))}"
    if march.door:
        return f"{gone}, and stops to {door_deed(march.door)}." if march.steps else f"Stays to {door_deed(march.door)}."
    if not march.steps:
        return "The way is blocked for now."
    if view.engagements[fighter]:
        return f"{gone} if no foe aims an order this way; otherwise stands distracted."
    if march.meets:
        return f"{gone} and stops, engaged with {listed([names[foe] for foe in march.meets], most=2)}."
    return f"{gone} now, and on next round." if march.rest else f"{gone}."


def door_deed(event: DoorMoved | DoorStruck) -> str:
    if isinstance(event, DoorMoved):
        return "open the door"
    return f"hit the door for {event.damage}, leaving {event.strength}" if event.strength else "break the door down"


def spread(view: View, fighters: Sequence[str], tile: Tile, taken: Collection[Tile]) -> dict[str, Tile]:
    """A free tile for each fighter, as near `tile` as possible, assigned so that nobody has to pass a friend."""
    board = view.board.through_doors
    if not board.is_floor(tile):
        return {}
    starts = {id_: view.fighters[id_].at for id_ in fighters if board.walk(view.fighters[id_].at, tile) != NO_WALK}
    free: list[Tile] = []
    frontier, seen = [tile], {tile}
    while frontier and len(free) < len(starts):
        frontier.sort(key=lambda at: (at[0] - tile[0]) ** 2 + (at[1] - tile[1]) ** 2)
        free += [at for at in frontier if at not in taken]
        frontier = list(
            dict.fromkeys(
                step for at in frontier for step in board.steps(at) if step not in seen and view.board.is_floor(step)
            )
        )
        seen.update(frontier)
    goals = dict(zip(starts, free, strict=False))
    # Squared walking distance keeps a column in order; straight-line distance breaks ties.
    # Pairs of goals are then swapped for as long as that lowers the total cost.
    cost = {
        (id_, goal): 1000 * board.walks_to(at)[goal] ** 2 + (at[0] - goal[0]) ** 2 + (at[1] - goal[1]) ** 2
        for id_, at in starts.items()
        for goal in goals.values()
    }
    improved = True
    while improved:
        improved = False
        for a, b in combinations(goals, 2):
            if cost[a, goals[b]] + cost[b, goals[a]] < cost[a, goals[a]] + cost[b, goals[b]]:
                goals[a], goals[b], improved = goals[b], goals[a], True
    return goals
