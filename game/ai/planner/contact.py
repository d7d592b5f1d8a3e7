"""The last March before a fight: on which tile to meet foes who keep their ground, and who goes first at a gap."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import filterfalse
from math import inf

from game.ai.heuristics import likely_rates
from game.ai.planner.commitment import is_on_the_march
from game.ai.planner.grid import grid_of
from game.ai.planner.sharing import Share
from game.ai.planner.threats import gaps_around, reach_of
from game.ai.planner.ways import Way, Ways
from game.rules.arms import Arms
from game.rules.board import Board
from game.rules.footing import Footing, footings, gap_between
from game.rules.ground import EXTENDED
from game.rules.level import OTHER, Side
from game.rules.state import FighterState
from game.rules.terrain import Tile, distance
from game.rules.view import View

# A tile is valued in points of damage a round.
_GANGING_UP = 1.6  # times his damage, against a foe who is fighting another
_OWN_FIGHT = 0.5  # the cost of each foe who has nobody else to fight, and the worth of one who has
_EACH_STEP = 0.02
_UNWANTED = 0.05  # for each step that his side would walk to attack another foe
_IN_THE_WAY = 1.0  # of a friend's weapon or March
_MUCH_BETTER = 1.0  # steps, as `Way.odds` counts them
_FIRST_MAN = 2  # times its odds: what the first fight in a gap counts for, since the rest wait on it
_NOWHERE = frozenset[Tile]()

Path = tuple[Tile, ...]
Contacts = list[tuple[FighterState, Footing]]
_Offer = tuple[str, Path, Contacts, list[tuple[str, float, float, float]]]  # last, for each foe: what `worth` needs


def paths_to_contact(
    view: View, man: FighterState, foes: Sequence[FighterState], sides: Mapping[Tile, Side]
) -> Iterator[tuple[Path, Contacts]]:
    """Each path within his Move that ends on the first tile where he would be engaged. `sides` leaves him out."""
    board, arms, side = view.board, view.arms[man.id], man.side
    zones = [(foe, _zone(board, foe.at, view.arms[foe.id], arms)) for foe in foes]
    anywhere = _NOWHERE.union(*[zone for _, zone in zones])
    seen = {man.at, *sides}
    paths: list[Path] = [(man.at,)]
    for path in paths:
        if len(path) == arms.move and anywhere.isdisjoint(board.steps(path[-1])):
            continue
        for tile in filterfalse(seen.__contains__, board.steps(path[-1])):
            seen.add(tile)
            if tile in anywhere:
                contacts = []
                for foe, zone in zones:
                    gap = tile in zone and gap_between(board, sides, side, tile, foe.at)
                    if gap and (pair := footings(arms, view.arms[foe.id], gap, False)):
                        contacts.append((foe, pair[0]))
                if contacts:
                    yield (*path[1:], tile), contacts
                    continue
            if len(path) < arms.move:
                paths.append((*path, tile))


def lines_of_attack(view: View, foes: Sequence[FighterState]) -> set[Tile]:
    """The tiles across which those foes are being attacked."""
    return {
        tile
        for foe in foes
        for friend, pair in view.engagements[foe.id].items()
        if pair.foe_footing.can_attack and (line := view.board.line(foe.at, view.fighters[friend].at))
        for tile in line.between
    }


@lru_cache(maxsize=1024)
def _zone(board: Board, at: Tile, *pair: Arms) -> frozenset[Tile]:
    """The tiles on which one of a pair would be engaged with the other at that tile, if nobody stood between."""
    reaches, has = [reach_of(board, at, arms) for arms in pair], grid_of(board).has
    tiles = reaches[0].near | reaches[0].exposed | reaches[1].near | reaches[1].exposed
    return frozenset(tile for tile in (*board.steps(at), *dict(gaps_around(board, at))) if has(tiles, tile))


def take_places(view: View, side: Side, ways: Ways, routes: Mapping[str, Path]) -> dict[str, Path]:
    """Better ends for those of the routes that meet standing foes this round. The best place is given out first."""
    foes, placed = view.band(OTHER[side]), {foe.at: foe for foe in ways.foes}
    sides = {man.at: man.side for man in view.state.fighters if man.id not in routes}
    offers: list[_Offer] = []
    for id_, route in routes.items():
        man, move = view.fighters[id_], view.arms[id_].move
        near = [foe for foe in foes if distance(man.at, foe.at) <= move + EXTENDED]
        zones = [_zone(view.board, foe.at, view.arms[foe.id], view.arms[id_]) for foe in near]
        stop = next((tile for tile in route[:move] for zone in zones if tile in zone), None)
        if stop and all(placed[foe.at].stands for foe in near if distance(foe.at, stop) <= EXTENDED):
            for path, contacts in paths_to_contact(view, man, near, sides):
                if _can_fight(view, path, contacts):
                    rates = [(foe.id, *likely_rates(own), _UNWANTED * placed[foe.at].extra) for foe, own in contacts]
                    offers.append((id_, path, contacts, rates))
    if not offers:
        return {}
    fights = {foe.id: len(view.engagements[foe.id]) for foe in foes}
    needed, places = lines_of_attack(view, foes), {}

    def worth(offer: _Offer) -> float:
        _, path, _, rates = offer
        gain, loss = -inf, _EACH_STEP * len(path) + (_IN_THE_WAY if path[-1] in needed else 0)
        for foe, dealt, suffered, unwanted in rates:
            busy = fights[foe]
            gain = max(gain, (dealt * _GANGING_UP + _OWN_FIGHT if busy else dealt) - unwanted)
            loss += suffered / (1 + busy) if busy else suffered + _OWN_FIGHT
        return round(gain - loss, 6)

    while offers:
        id_, path, contacts, _ = max(offers, key=worth)
        offers = [offer for offer in offers if offer[0] != id_ and path[-1] not in offer[1]]
        places[id_] = path
        needed.update(path)
        for foe, footing in contacts:
            fights[foe.id] += 1
            if footing.can_attack and (line := view.board.line(path[-1], foe.at)):
                needed.update(line.between)
    return places


def _can_fight(view: View, path: Path, contacts: Contacts) -> bool:
    """Whether he can attack from the end of that path, or Close straight in from there."""
    return any(own.can_attack or view.board.walk(path[-1], foe.at) == own.gap.distance for foe, own in contacts)


def let_the_best_lead(view: View, ways: Ways, shares: Mapping[str, Share]) -> dict[str, Path]:
    """Shorter Marches for those who would get to a held gap before a friend whose weapon suits it better."""
    parties: dict[Way, list[FighterState]] = {}
    for id_, share in shares.items():
        if share.way.held and share.way.width == 1 and not share.way.front & ways.fighting:
            parties.setdefault(share.way, []).append(view.fighters[id_])
    paths = {}
    for way, party in parties.items():
        costs, odds = way.costs(), {man.id: way.odds(view.arms[man.id]) for man in party}
        best = min(party, key=lambda man: _FIRST_MAN * odds[man.id] + costs[man.at])
        if view.state.history.orders and not is_on_the_march(view, best):
            continue  # he is held up, and they could wait for ever
        route = shares[best.id].costs.path(best.at, view.arms[best.id].move, view.sides)
        steps = ways.grid.first_in(ways.near, route) or len(route)
        for man in party:
            lead = costs[best.at] - costs[man.at]
            if lead < -1 or odds[man.id] < odds[best.id] + _MUCH_BETTER:
                continue
            if man.at in route:
                paths[man.id] = _step_aside(view, ways, man, (best.at, *route))
            else:
                path = shares[man.id].costs.path(man.at, max(0, steps - lead - 1), view.sides)
                paths[man.id] = path[: next((step for step, tile in enumerate(path) if tile in route), len(path))]
    return paths


def _step_aside(view: View, ways: Ways, man: FighterState, route: Path) -> Path:
    """Off a friend's route; or with no room for that, back along it, so that the two trade places."""
    for tile in view.board.steps(man.at):
        if tile not in route and tile not in view.sides and not ways.grid.has(ways.near, tile):
            return (tile,)
    return route[: route.index(man.at)][::-1]
