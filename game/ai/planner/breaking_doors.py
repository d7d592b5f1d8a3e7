"""Who breaks down a door. Only one man can stand before it, so the rest make way for the heaviest weapon."""

from collections.abc import Mapping

from game.ai.door_delays import rounds_to_pass
from game.ai.hints import Hint
from game.rules.doors import door_use
from game.rules.orders import march
from game.rules.terrain import Tile
from game.rules.view import View

Path = tuple[Tile, ...]


def bring_the_axe(view: View, hints: Mapping[str, Hint]) -> dict[str, Hint]:
    """New orders for the unengaged whose Marches lead to a door that one of them would have to strike."""
    parties: dict[tuple[Tile, Tile], dict[str, Path]] = {}
    for id_, (order, _) in hints.items():
        path = (view.fighters[id_].at, *order.path)
        place = next((place for place, tile in enumerate(path) if view.board.is_barrier(tile)), None)
        if place and not view.engagements[id_]:
            parties.setdefault((path[place - 1], path[place]), {})[id_] = path[: place + 1]
    changed: dict[str, Hint] = {}
    for (_, door), paths in parties.items():
        changed |= _at_door(view, door, paths)
    return changed


def _at_door(view: View, at: Tile, paths: dict[str, Path]) -> dict[str, Hint]:
    """`paths` run from where each stands to the door."""
    door, side = view.doors[at], view.fighters[next(iter(paths))].side
    strikers = {id_ for id_ in paths if door_use(door, side, view.arms[id_]) == "strike"}
    if not strikers:
        return {}

    def rounds(id_: str) -> tuple[int, int]:
        steps = len(paths[id_]) - 2
        return steps // view.arms[id_].move + rounds_to_pass(door, side, view.arms[id_]), steps

    best = min(paths, key=rounds)
    way, allowance = paths[best], view.allowance(best)
    why = "Will have the door down soonest." if best in strikers else "Goes first, to work the latch."
    hints = {best: Hint(march(way[1:]), why)}
    for id_, path in paths.items():
        if id_ == best:
            continue
        why = "Leaves the door to a friend who will have it open sooner."
        if len(way) - 1 > 2 * allowance:  # there is time to do some damage first
            continue
        if path[0] in way:  # two who march into each other trade places
            hints[id_] = Hint(march(way[: way.index(path[0])][::-1][:allowance]), why)
        else:
            meets = next(place for place, tile in enumerate(path) if tile in way[1:])
            hints[id_] = Hint(march(path[1:meets]), why)
    return hints
