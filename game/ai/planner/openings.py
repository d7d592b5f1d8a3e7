"""Openings: other ways to begin an attack than the planner's own, each sending some of the band by one waypoint."""

from collections.abc import Iterator
from typing import NamedTuple

from game.rules.level import OTHER, Side
from game.rules.terrain import Tile
from game.rules.view import View

LAST_ROUND = 10  # in which an opening can still give an order
_WAYPOINTS = 14
_WAYPOINTS_TO_ESCAPE = 20  # whether a runner gets by with no fight turns on his exact way
_LONGEST_DETOUR = 22  # steps
_LEAST_APART = 3  # steps from any fighter
_DETOUR_WEIGHT = 0.15  # of a step of detour, against a step further from the other waypoints


class Opening(NamedTuple):
    """It counts rounds, and not steps made, so the state need hold nothing of it."""

    via: Tile
    last_rounds: tuple[tuple[str, int], ...]  # each fighter who is sent, and the round in which he should get there
    cast: int  # how many fighters the battle begins with

    def sent(self, view: View) -> tuple[str, ...]:
        """Who is still on his way. Once anybody has left the board, nobody is."""
        if len(view.fighters) != self.cast:
            return ()
        return tuple([id_ for id_, last in self.last_rounds if view.state.round <= last])


def candidate_openings(start: View, side: Side) -> list[Opening]:
    """For each of some waypoints, all who advance go by it, or only the half who are nearest to it."""
    roster = start.level.roster
    band = [man for man in start.band(side) if roster[man.id].stance == "advance" and start.arms[man.id].move]
    openings = []
    for via in _waypoints(start, side, [man.at for man in band]) if band else ():
        walks = start.board.through_doors.walks_to(via)
        nearest = sorted(band, key=lambda man: walks[man.at])
        rounds = [(man.id, -(-walks[man.at] // start.arms[man.id].move)) for man in nearest]
        for sent in (rounds, rounds[: len(rounds) // 2]):
            if sent and all(last <= LAST_ROUND for _, last in sent):
                openings.append(Opening(via, tuple(sent), len(start.fighters)))
    return openings


def _waypoints(start: View, side: Side, band: list[Tile]) -> Iterator[Tile]:
    """Tiles spread over the ground between the band and its goal, each as far as can be from the ones before."""
    board, foes = start.board.through_doors, [foe.at for foe in start.band(OTHER[side])]
    objectives = [each for each in start.level.objectives if each.side == side and not each.bonus]
    count = _WAYPOINTS_TO_ESCAPE if any(each.kind == "escape" for each in objectives) else _WAYPOINTS
    if not (goals := [tile for each in objectives for tile in each.goal] or foes):
        return
    from_band, to_goal, from_anyone = board.walks_to(*band), board.walks_to(*goals), board.walks_to(*band, *foes)
    longest = min(map(from_band.__getitem__, goals)) + _LONGEST_DETOUR
    lengths = {tile: length for tile in start.board.floor() if (length := from_band[tile] + to_goal[tile]) <= longest}
    apart = {tile: from_anyone[tile] for tile in lengths if from_anyone[tile] >= _LEAST_APART}
    for _ in range(min(count, len(apart))):
        chosen = max(apart, key=lambda tile: apart[tile] - _DETOUR_WEIGHT * lengths[tile])
        yield chosen
        walks = board.walks_to(chosen)
        apart = {tile: min(steps, walks[tile]) for tile, steps in apart.items() if tile != chosen}
