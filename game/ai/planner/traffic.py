"""Changes to a side's Marches, so that friends do not hold one another up and nobody goes to and fro."""

from collections.abc import Callable, Container, Mapping

from game.ai.hints import Hint
from game.ai.planner.commitment import goes_there_again
from game.ai.planner.threats import Threats
from game.ai.stances import FIGHT, Assignment
from game.rules.level import OTHER
from game.rules.orders import WAIT, Action, march, pursue
from game.rules.steps import descend
from game.rules.terrain import Tile
from game.rules.view import View
from game.rules.walks import NO_WALK

_LONGEST_QUEUE = 20  # steps ahead that he looks for a friend who is fighting

Assignments = Mapping[str, Assignment]
Hints = Mapping[str, Hint]


def share_exits(view: View, threats: Threats, assignments: Assignments, hints: Hints) -> dict[str, Hint]:
    """Only one a round can leave by a tile, so the next takes another if he can get there now."""
    taken, changed = set[Tile](), {}
    for id_, (order, why) in hints.items():
        goals, allowance = assignments[id_].goals, view.allowance(id_)
        if assignments[id_].kind != "reach" or not 0 < len(order.path) <= allowance:
            continue
        if order.path[-1] in taken and (others := tuple(tile for tile in goals if tile not in taken)):
            path = threats.past(*others).path(view.fighters[id_].at, allowance, view.sides)
            is_clear = taken.isdisjoint(path) and not threats.near & threats.grid.set_of(path[:-1])
            if path and path[-1] in others and is_clear:
                order = march(path)
                changed[id_] = Hint(order, why)
        taken.add(order.path[-1])
    return changed


def stop_pacing(view: View, threats: Callable[[], Threats], assignments: Assignments, hints: Hints) -> dict[str, Hint]:
    """The best way into a fight changes as it goes on. One who has been there and back waits for a fall."""
    waits = {}
    for id_, (order, _) in hints.items():
        man, path = view.fighters[id_], order.path[: view.allowance(id_)]
        if path and not view.engagements[id_] and goes_there_again(view, man, path):
            arrives = assignments[id_].tile in path or threats().near & threats().grid.set_of(path)
            if not arrives:
                waits[id_] = Hint(WAIT, "Has been that way and back, so waits to see how the fight goes.")
    return waits


def stop_dodging(view: View, assignments: Assignments, hints: Hints) -> dict[str, Hint]:
    """The best way to a foe who goes to and fro changes as often. One who has been there and back goes straight."""
    marches = {}
    for id_, (order, _) in hints.items():
        man = view.fighters[id_]
        if assignments[id_] == FIGHT and goes_there_again(view, man, order.path[: view.allowance(id_)]):
            walks = view.board.walks_to(man.at)
            foe = min(view.band(OTHER[man.side]), key=lambda foe: walks[foe.at], default=None)
            if foe and walks[foe.at] != NO_WALK:
                marches[id_] = Hint(pursue(foe.id), "Has been that way and back, so goes straight for the nearest.")
    return marches


def make_way(
    view: View, posts: Mapping[Tile, str], standing: Container[Tile], assignments: Assignments, hints: Hints
) -> dict[str, Hint]:
    """New orders for fighters whose post blocks a friend's way: each trades places with him, and steps back.

    `posts` are of those who wait at them, and `standing` the tiles of all who will not march.
    """
    swaps = {}
    for id_, (order, _) in hints.items():
        man = view.fighters[id_]
        if order.action is not Action.MARCH or posts.keys().isdisjoint(view.board.steps(man.at)):
            continue
        way = order.path[: view.allowance(id_)]
        if order.foe:
            walks = view.board.walks_to(view.fighters[order.foe].at)
            way = descend(view.board, walks, man.at, _LONGEST_QUEUE, view.sides)
        stops = way[0] == assignments[id_].tile or len(way) < min(2, view.allowance(id_))
        # Behind a friend who is fighting he would only stand on the other's post.
        queues = any(tile in standing and tile not in posts for tile in way)
        if way[0] in posts and not (stops or queues):
            why = "Lets a friend by, and steps back to the post."
            swaps[posts[way[0]]] = Hint(march((man.at, way[0])), why)
    return swaps
