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

_STANDING_VALUE = 4.0  # of a fighter who is still on his feet, on top of his health
# Rounds for which a change of distance or reach is expected to count: fewer if either of the pair has other foes.
_POSITION_ROUNDS_ALONE, _POSITION_ROUNDS_AMONG_OTHERS = 0.8, 0.5
_HASTE = 0.9  # how much less his own health counts by the last round, unless the round limit favours his side


def battle_valuation(view: View, man: FighterState, foe: FighterState) -> Valuation:
    footing = view.engagements[man.id][foe.id].footing
    lead_now = damage_lead(footing.arms, footing.foe_arms, footing.gap, footing.inside)
    is_alone = len(view.engagements[man.id]) == len(view.engagements[foe.id]) == 1
    rounds, edge = _POSITION_ROUNDS_ALONE if is_alone else _POSITION_ROUNDS_AMONG_OTHERS, edge_value(footing)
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
        return health + rounds * (lead - lead_now) + edge * (after.edges[0] - after.edges[1])

    return value


def _worth(health: int, full: int) -> float:
    """His last point of health counts twice as much as his first, so that a side finishes one foe before the next."""
    return _STANDING_VALUE + health * (2 - health / full / 2) if health else 0.0
