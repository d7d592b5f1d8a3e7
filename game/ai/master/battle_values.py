"""What a pair's round is worth to a whole side, in points of health.

The odds of the pair's own duel are the wrong measure in a battle. Where that duel is as good as lost or won they hardly
move, yet every wound that he deals or takes still counts in the fights that follow.
"""

from game.ai.heuristics import damage_lead
from game.ai.veteran.order_scores import edge_value
from game.odds.board_round import Valuation
from game.odds.position import LanePosition
from game.rules.arms import with_sidearm
from game.rules.footing import Gap
from game.rules.ground import Ground
from game.rules.state import FighterState
from game.rules.view import View

_STANDING_VALUE = 6.0  # of a fighter who is still on his feet, on top of his health
_FINISHING = 0.0
_POSITION_ROUNDS = 1.0  # for which a change of distance or reach is expected to last
_EDGE_WEIGHT = 1.0
_HASTE = 0.9  # how much less his own health counts by the last round, unless the round limit favours his side


def battle_valuation(view: View, man: FighterState, foe: FighterState) -> Valuation:
    footing = view.engagements[man.id][foe.id].footing
    lead_now = damage_lead(footing.arms, footing.foe_arms, footing.gap, footing.inside)
    edge = _EDGE_WEIGHT * edge_value(footing)
    caution = 1.0 if view.level.defender == man.side else 1 - _HASTE * view.state.round / view.level.last_round

    def value(ground: Ground, after: LanePosition) -> float:
        own, foes = after.health
        health = caution * _worth(own, man.kit.health) - _worth(foes, foe.kit.health)
        if not (own and foes):
            return health
        arms = with_sidearm(footing.arms) if after.drawn[0] else footing.arms
        foe_arms = with_sidearm(footing.foe_arms) if after.drawn[1] else footing.foe_arms
        lead = 0.0
        if after.distance:
            blockers = footing.gap.blockers if after.distance > 1 else "nobody"
            lead = damage_lead(arms, foe_arms, Gap(after.distance, ground, blockers), after.inside)
        return health + _POSITION_ROUNDS * (lead - lead_now) + edge * (after.edges[0] - after.edges[1])

    return value


def _worth(health: int, full: int) -> float:
    """A wound counts the more, the nearer it brings his fall, so that a side finishes one foe before the next."""
    return health + _STANDING_VALUE - _FINISHING * (full - health) ** 2 / full / 2 + _FINISHING * full / 2 if health else 0.0
