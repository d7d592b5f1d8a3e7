"""One round solved on the real board."""

import pytest

from game.odds.board_round import BoardRound, solve_round
from game.odds.duel import solve
from game.odds.position import locate
from game.rules.ground import Ground
from game.rules.legality import refusal
from game.rules.orders import Action, Order
from tests.drawn import RULES, battle, kit
from tests.odds.arena import arena, view_of

TIGHT, RESTRICTED, OPEN = Ground


def test_on_the_arena_the_board_round_is_the_lanes():
    kits = kit("spear/dagger", health=8), kit("mace+shield", health=8)
    duel, level = solve(RULES, *kits, OPEN), arena(RULES, *kits, OPEN)
    for position in list(duel.positions())[::11]:
        for roll in duel.rolls(position):
            view = view_of(level, position, roll)
            assert locate(view, "b1", "r1")[1:] == (
                OPEN,
                position._replace(drawn=(False, False)).flipped(),
                roll.flipped(),
            )
            game, real = duel.round_game(position, roll), solve_round(view, "r1", "b1")
            assert tuple(order.action for order in real.orders) == game.actions
            assert sum(real.payoffs, ()) == pytest.approx(sum(game.payoffs, ()), abs=1e-6)


@pytest.mark.parametrize(("edition", "share"), [(1, 0.8), (2, 0.95)])
def test_a_man_with_his_back_to_the_edge_cannot_withdraw_and_is_the_worse_for_it(edition, share):
    cornered, free = (
        solve_round(battle(picture, red="halberd", blue="dagger", rules=RULES.in_edition(edition)).view, "r1", "b1")
        for picture in ("a1.......", "....a1...")
    )
    assert Action.WITHDRAW not in [order.action for order in cornered.orders]
    assert 1 + cornered.value < share * (1 + free.value)


def test_a_ready_man_with_a_shield_rushes_a_foe_at_the_brink():
    game = solve_round(battle("..a1^", red="broadsword+shield", speed={"r1": 12}).view, "r1", "b1")
    assert game.mix[game.orders.index(Order(Action.RUSH, "b1"))] > 0.3
    assert (
        game.value
        > solve_round(battle("..a1~", red="broadsword+shield", speed={"r1": 12}).view, "r1", "b1").value + 0.05
    )


def test_a_step_is_named_where_the_tile_changes_the_ground():
    view = battle(
        """
        ..........
        ..........
        ..a.1.....
        ..........
        ##........
        """,
        red="halberd",
        blue="dagger",
    ).view
    pair = BoardRound(view, "r1", "b1")
    withdrawals = [order for order in pair.orders(0) if order.action is Action.WITHDRAW]
    assert len({pair.payoff(order, Order(Action.SET_UP, "r1")) for order in withdrawals}) > 1
    assert not any(refusal(view, "r1", order) for order in pair.orders(0))
