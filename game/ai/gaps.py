"""How fighters with the stance `hold` look after one another's posts, when they have no fight of their own."""

from collections.abc import Collection, Iterator
from functools import lru_cache

from game.rules.arrivals import yet_to_come
from game.rules.board import Board
from game.rules.ground import Ground
from game.rules.level import OTHER, Side
from game.rules.state import FighterState
from game.rules.terrain import Tile, distance
from game.rules.view import View
from game.rules.walks import NO_WALK

_GAP_RANGE = 5  # steps from his own post that a holder will go
_THREAT_RANGE = 10  # steps within which a foe threatens a post
_FILLS = "Fills the gap that a fallen friend has left."
_BACKS = "Not needed at the post, so stands behind a friend who is fighting."
_MAKES_ROOM = "Moves a step up the passage, so that a friend can stand in it behind."

Posts = tuple[tuple[str, Tile], ...]


def close_ranks(
    view: View, side: Side, holders: list[FighterState], covered: Collection[Tile | None]
) -> dict[str, tuple[Tile, str]]:
    """A new tile, and the reason, for each who should leave his post. The narrowest places are served first.

    `covered` are posts that a reserve is seeing to.
    """
    roster, board = view.level.roster, view.board
    late = yet_to_come(view.level, view.state.arrived)
    band = [(id_, each) for id_, each in roster.items() if each.side == side and id_ not in late]
    posts = tuple([(id_, each.post) for id_, each in band if each.stance == "hold"])
    offers = [
        (len(board.steps(post)), why is _BACKS, board.walk(man.at, tile), man.id, tile, post, why)
        for man in holders
        if man.waypoints == len(roster[man.id].route) and not _stays(view, man)
        for post, tile, why in _needs(view, man, holders, posts)
        if post not in covered
    ]
    moves: dict[str, tuple[Tile, str]] = {}
    taken = {roster[man.id].post for man in holders} if offers else set()
    for *_, id_, tile, post, why in sorted(offers):
        if id_ not in moves and tile not in taken:
            moves[id_] = tile, why
            taken.add(tile)
            holder = next((each for each in holders if roster[each.id].post == post), None)
            if why is _BACKS and holder and (front := _step_up(view, holder, roster[id_].post)):
                moves |= {id_: (post, why), holder.id: (front, _MAKES_ROOM)}
    return moves


def _stays(view: View, man: FighterState) -> bool:
    """Whether he is at his post and fighting, or has twice been drawn from it for nothing since anybody fell."""
    has_paced = view.state.history.trails.get(man.id, ()).count(man.at) > 1
    return _is_at_post(view, man) and (has_paced or bool(view.engagements[man.id]))


def _step_up(view: View, holder: FighterState, rear: Tile) -> Tile | None:
    """The next tile of the passage whose inner end he holds, if he has time to take it for a friend coming from `rear`.

    The friend then keeps the post. Behind it he would stand in the open, where several foes could get at him.
    """
    board, post = view.board, view.level.roster[holder.id].post
    if board.ground(post) is not Ground.TIGHT:
        return None
    walks = board.walks_to(rear)
    behind, front = (pick(board.steps(post), key=walks.__getitem__) for pick in (min, max))
    if board.ground(front) is not Ground.TIGHT or board.ground(behind) is Ground.TIGHT:
        return None
    has_time = holder.at == post and not view.engagements[holder.id] and front not in view.sides
    return front if holder.at == front or has_time else None


def _needs(
    view: View, man: FighterState, holders: list[FighterState], posts: Posts
) -> Iterator[tuple[Tile, Tile, str]]:
    """Each post nearby that needs him, with the tile on which he would stand, and why."""
    board, own = view.board, view.level.roster[man.id].post
    near = _posts_near(board, posts, own)
    keeps_an_exit = bool(near) and _keeps_an_exit(view, man)
    for id_, post, walk in near:
        friend = view.fighters.get(id_)
        on_the_way = man.at != own and board.walk(man.at, post) < walk
        if friend is None:
            if man.at == post:
                yield post, post, _FILLS
            elif post not in view.sides:
                if on_the_way or _nearest_foe(view, man, post) < _nearest_foe(view, man, own):
                    yield post, post, _FILLS
            elif on_the_way and view.engagements[man.id]:  # another was there first, so he fights where he stands
                yield post, man.at, _FILLS
        elif keeps_an_exit:
            continue
        elif walk > 2 and (
            on_the_way or (not view.engagements[man.id] and (view.engagements[id_] or _step_up(view, friend, own)))
        ):
            threat = _nearest_foe(view, man, post)
            flanked = _nearest_foe(view, man, own) >= min(threat + walk - 1, _THREAT_RANGE)
            spare = any(each.at in board.steps(own) and _is_at_post(view, each) for each in holders)
            if threat <= _THREAT_RANGE and (flanked or spare or on_the_way):
                yield post, min(board.steps(post), key=board.walks_to(own).__getitem__), _BACKS


def _keeps_an_exit(view: View, man: FighterState) -> bool:
    """Whether his post is near the foe's way out. If he went to a friend, a feint would leave that way open."""
    post, objectives = view.level.roster[man.id].post, view.level.objectives
    exits = (each.goal for each in objectives if each.kind == "escape" and each.side != man.side and not each.bonus)
    return any(view.board.through_doors.walks_to(*goal)[post] <= _GAP_RANGE for goal in exits)


def _is_at_post(view: View, man: FighterState) -> bool:
    return man.at == view.level.roster[man.id].post


def _nearest_foe(view: View, man: FighterState, tile: Tile) -> int:
    """A shut door is no reason to leave a post: the foe behind it may be through in a round."""
    walks = view.board.through_doors.walks_to(tile)
    near = (foe.at for foe in view.band(OTHER[man.side]) if distance(tile, foe.at) <= _THREAT_RANGE)
    return min(map(walks.__getitem__, near), default=NO_WALK)


@lru_cache(maxsize=1024)
def _posts_near(board: Board, posts: Posts, own: Tile) -> list[tuple[str, Tile, int]]:
    """The other holders' posts that he looks after, each with its holder and the walk to it."""
    near = ((id_, post, board.walk(post, own)) for id_, post in posts if distance(post, own) <= _GAP_RANGE)
    return [each for each in near if 0 < each[2] <= _GAP_RANGE]
