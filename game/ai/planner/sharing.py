"""Shares a band among the ways to the foe."""

from collections.abc import Sequence
from typing import NamedTuple

from game.ai.planner.clock import Clock
from game.ai.planner.commitment import turning_cost
from game.ai.planner.costs import Costs
from game.ai.planner.ways import Way, Ways
from game.rules.state import FighterState
from game.rules.view import View

_ALREADY_THERE = 6  # steps that it is worth to be at hand, should the fight end sooner than he expects
_APART = 12  # steps that it costs to open another way, on which the first man will be without friends
_ROUNDS_TO_FIGHT = 3  # a longer way is no use unless it leaves this many before the round limit


class Share(NamedTuple):
    """One fighter's part in the plan."""

    way: Way
    costs: Costs
    ahead: int  # how many go before him by that way
    detour: bool  # whether another way is nearer


def share_out(view: View, clock: Clock, ways: Ways, band: Sequence[FighterState]) -> dict[str, Share]:
    """Gives each a way, in the order in which they will get there. Those who can reach no foe are left out.

    The cheapest pair of fighter and way is settled first, and each man sent makes his way dearer for the rest. A step
    along his way only lowers a man's cost, so the same shares come out next round unless something else has changed.
    """
    offers: dict[Way, list[tuple[float, int, str, Costs, bool]]] = {}
    for rank, man in enumerate(band):
        move = view.arms[man.id].move
        routes = ways.open_to(man.at, view.arms[man.id])
        nearest = min([route.walk for route in routes], default=0)
        for way, costs, walk, steps, odds in routes:
            if len(routes) == 1:
                cost = steps + odds
            elif walk == nearest or clock.allows(walk, move, _ROUNDS_TO_FIGHT):
                cost = steps + turning_cost(view, man, costs) + odds
                if walk == nearest <= move:
                    cost -= _ALREADY_THERE
            else:
                continue
            offers.setdefault(way, []).append((cost, rank, man.id, costs, walk > nearest))
    for queue in offers.values():
        queue.sort(reverse=True)
    shares: dict[str, Share] = {}
    sent = dict.fromkeys(offers, 0)

    def next_cost(way: Way) -> float:
        apart = shares and not sent[way] and not way.front & ways.fighting
        return offers[way][-1][0] + way.wait(sent[way]) + (_APART if apart else 0)

    while offers and len(shares) < len(band):
        way = min(offers, key=next_cost) if len(offers) > 1 else next(iter(offers))
        _, _, id_, costs, detour = offers[way].pop()
        if id_ not in shares:
            shares[id_] = Share(way, costs, sent[way], detour)
            sent[way] += 1
        if not offers[way]:
            del offers[way]
    return shares
