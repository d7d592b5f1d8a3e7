"""Shares a band among the ways to the foe."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from game.ai.heuristics import ground_lead
from game.ai.planner.clock import Clock
from game.ai.planner.commitment import turning_cost
from game.ai.planner.costs import Costs
from game.ai.planner.ways import Way, Ways
from game.rules.arms import Arms, with_sidearm
from game.rules.ground import Ground
from game.rules.state import FighterState
from game.rules.view import View
from game.rules.walks import NO_WALK

_ALREADY_THERE = 6  # steps that it is worth to be at hand, should the fight end sooner than he expects
_APART = 12  # steps that it costs to open another way, on which the first man will be without friends
_MOST_ABREAST = 2  # friends whose places he could take from where he queues
_MIN_CRAMP = 2.0  # damage a round that he loses on Tight ground, for it to be worth avoiding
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
    coming = next((foe.arms for foe in ways.foes if not foe.stands), None)
    offers: dict[Way, list[tuple[float, int, str, Costs, bool]]] = {}
    for rank, man in enumerate(band):
        arms = view.arms[man.id]
        cramped = coming is not None and _is_cramped(arms, coming)
        routes = [(way, costs) for way in ways.distinct if (costs := way.costs(cramped))[man.at] != NO_WALK]
        if not routes and ways.nearest.costs()[man.at] != NO_WALK:
            routes = [(ways.nearest, ways.nearest.costs())]
        if len(routes) == 1:
            way, costs = routes[0]
            offers.setdefault(way, []).append((costs[man.at] + way.odds(arms), rank, man.id, costs, False))
            continue
        walks = [way.walks[man.at] for way, _ in routes]
        nearest = min(walks, default=0)
        for (way, costs), walk in zip(routes, walks, strict=True):
            if walk == nearest or clock.allows(walk, arms.move, _ROUNDS_TO_FIGHT):
                # Where several friends fight abreast, one of their places comes free the sooner.
                sooner = (way.costs()[man.at] - walk) * (1 - 1 / min(way.width, _MOST_ABREAST))
                cost = costs[man.at] - sooner + turning_cost(view, man, costs) + way.odds(arms)
                if walk == nearest <= arms.move:
                    cost -= _ALREADY_THERE
                offers.setdefault(way, []).append((cost, rank, man.id, costs, walk > nearest))
    for queue in offers.values():
        queue.sort(reverse=True)
    shares: dict[str, Share] = {}
    sent = dict.fromkeys(offers, 0)

    def next_cost(way: Way) -> float:
        apart = shares and not sent[way] and not way.front & ways.fighting
        return offers[way][-1][0] + way.wait(sent[way]) + (_APART if apart else 0)

    while offers:
        way = min(offers, key=next_cost)
        _, _, id_, costs, detour = offers[way].pop()
        if id_ not in shares:
            shares[id_] = Share(way, costs, sent[way], detour)
            sent[way] += 1
        if not offers[way]:
            del offers[way]
    return shares


@lru_cache(maxsize=4096)
def _is_cramped(arms: Arms, foe_arms: Arms) -> bool:
    tight = max(ground_lead(own, foe_arms, Ground.TIGHT) for own in (arms, with_sidearm(arms)))
    return tight < 0 and ground_lead(arms, foe_arms, Ground.OPEN) - tight > _MIN_CRAMP
