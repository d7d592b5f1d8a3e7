"""What each fighter's stance requires of him."""

from typing import Literal, NamedTuple, assert_never

from game.ai.gaps import close_ranks
from game.rules.arrivals import yet_to_come
from game.rules.level import OTHER, Fighter, Side
from game.rules.state import FighterState
from game.rules.terrain import Tile, distance
from game.rules.view import View
from game.rules.walks import NO_WALK

GUARD_RANGE = 6  # steps
_BADLY_HURT = 3  # a fighter is badly hurt with one part in this many of his health left, or less


class Assignment(NamedTuple):
    """`fight` seeks out foes, `keep` stays on or returns to a tile, and `reach` heads for one."""

    kind: Literal["fight", "keep", "reach"]
    tile: Tile | None = None
    firm: bool = False  # that tile matters more than any blow: he makes for it, and keeps it, even when outranged
    goals: tuple[Tile, ...] = ()  # if given, any of these will do as well as the tile
    why: str = "Goes back to the post."
    route: tuple[Tile, ...] = ()  # waypoints to pass first
    stays: str = ""  # the reason for waiting on the tile, if it is not his post
    unless_barred: bool = False  # if foes bar every way to the tile, he may deal with them first

    def keeps(self, tile: Tile) -> bool:
        return self.kind == "keep" and self.tile == tile and not self.route


FIGHT = Assignment("fight")


def by_stance(view: View, side: Side, band: list[FighterState]) -> dict[str, Assignment]:
    roster, assignments, reserves, holders = view.level.roster, {}, [], []
    for man in band:
        placed = roster[man.id]
        match placed.stance:
            case "advance":
                assignments[man.id] = FIGHT
            case "hold":
                assignments[man.id] = Assignment("keep", placed.post)
                holders.append(man)
            case "guard":
                assignments[man.id] = FIGHT if _is_roused(view, man, placed) else Assignment("keep", placed.post)
            case "reserve":
                assignments[man.id] = Assignment("keep", placed.post)
                reserves.append(man)
            case "fall-back":
                assignments[man.id] = _fall_back(view, man, placed)
            case _:
                assert_never(placed.stance)
    relieved = _relieve(view, side, reserves) if reserves else {}
    if holders:
        moves = close_ranks(view, side, holders, {each.tile for each in relieved.values()})
        assignments |= {id_: Assignment("keep", tile, why=why) for id_, (tile, why) in moves.items()}
    return assignments | relieved


def _is_badly_hurt(man: FighterState) -> bool:
    return man.health * _BADLY_HURT <= man.kit.health


def _is_roused(view: View, man: FighterState, placed: Fighter) -> bool:
    """Whether a guard has left his post, or has a foe within a short walk."""
    if man.at != placed.post and man.waypoints == len(placed.route):
        return True
    for foe in view.band(OTHER[man.side]):
        if distance(man.at, foe.at) <= GUARD_RANGE and view.board.walks_to(man.at)[foe.at] <= GUARD_RANGE:
            return True
    return False


def _fall_back(view: View, man: FighterState, placed: Fighter) -> Assignment:
    """He stands until he is pressed, and then gives ground in the rounds in which he cannot strike.

    If he is badly hurt, or a foe is about to get behind him, he goes to the next waypoint at once.
    """
    if man.waypoints == len(placed.route):
        return Assignment("keep", placed.post)
    waypoint = placed.route[man.waypoints]
    walks = view.board.through_doors.walks_to(waypoint)
    why = "Gives ground along the route."
    if _is_badly_hurt(man) or any(walks[foe.at] <= walks[man.at] != NO_WALK for foe in view.band(OTHER[man.side])):
        return Assignment("reach", waypoint, why=why)
    return Assignment("keep", waypoint, True, why=why) if view.engagements[man.id] else Assignment("keep", man.at)


def _relieve(view: View, side: Side, reserves: list[FighterState]) -> dict[str, Assignment]:
    """Sends the nearest reserve to the post of each `hold` friend who has fallen or is badly hurt.

    The hurt man keeps his post until the reserve is beside it, and then goes to the reserve's.
    """
    roster, gone = view.level.roster, {man.id for man in view.state.escaped}
    gone.update(yet_to_come(view.level, view.state.arrived))
    offers = []
    for id_, placed in roster.items():
        holder = view.fighters.get(id_)
        if placed.side != side or placed.stance != "hold" or id_ in gone or (holder and not _is_badly_hurt(holder)):
            continue
        walks = view.board.through_doors.walks_to(placed.post)
        offers += [
            (man.at != placed.post, holder is not None, walks[man.at], man.id, id_)
            for man in reserves
            if walks[man.at] != NO_WALK and not (holder and holder.at == placed.post and _is_badly_hurt(man))
        ]
    assignments: dict[str, Assignment] = {}
    filled = set()
    for _, hurt, walk, reserve, id_ in sorted(offers):
        if reserve in assignments or id_ in filled:
            continue
        filled.add(id_)
        post = roster[id_].post
        assignments[reserve] = Assignment("keep", post, why="Takes the post of a friend who has fallen or is hurt.")
        if hurt and (walk <= 1 or view.fighters[id_].at != post):
            assignments[id_] = Assignment("keep", roster[reserve].post, why="Gives up the post to a fresh fighter.")
    return assignments
