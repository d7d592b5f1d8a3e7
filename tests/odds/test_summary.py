"""The odds of a pair from where it stands in a battle."""

from game.odds.duel import solve
from game.odds.position import LanePosition, Roll
from game.odds.summary import odds_from
from game.rules.ground import Ground
from game.rules.orders import Action, Order
from tests.drawn import RULES, battle, fight, kit

TIGHT, RESTRICTED, OPEN = Ground


def test_the_odds_from_here_follow_the_battle():
    duel = battle("...a......1...", red="halberd", blue="dagger", speed={"r1": 12, "b1": 1})
    lane = solve(RULES, kit("halberd"), kit("dagger"), OPEN)
    apart = odds_from(duel.view, "r1", "b1")
    assert (apart.odds, apart.mix) == (lane.odds(), {})
    fight(duel, r1=Order(Action.MARCH, "b1"))
    met = odds_from(duel.view, "r1", "b1")
    assert met.odds == lane.odds_after_roll(LanePosition((15, 15), 4), Roll((True, False)))
    assert met.odds.win > apart.odds.win
    assert (met.odds.flipped(), met.foe_mix) == ((seen := odds_from(duel.view, "b1", "r1")).odds, seen.mix)
