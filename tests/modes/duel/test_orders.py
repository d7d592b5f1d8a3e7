"""What the eight keys mean."""

from dataclasses import replace
from random import Random

from game.battle import Battle
from game.files.fighters import NamedKit
from game.modes.duel.arenas import armed, shipped_arenas
from game.modes.duel.kit_pool import PAIRED_KITS
from game.modes.duel.orders import KEYS, choices, key_for, limit_to_keys
from game.rules.level import SIDES
from game.rules.orders import Action, Order
from game.rules.state import Dropped
from tests.drawn import battle, drawn, fight

FIELD = """
    ...........
    ...........
    ...a......1
    ...........
    ...........
"""


def after(key):
    field = battle(FIELD)
    fight(field, r1=choices(field.view, "red")[key].order)
    return field.view.fighters["r1"].at


def test_out_of_reach_the_keys_advance_hold_retreat_and_sidestep():
    assert {key: after(key) for key in KEYS} == {
        Action.CLOSE: (8, 2),
        Action.RUSH: (4, 2),
        Action.WITHDRAW: (1, 2),
        Action.STRIKE: (3, 0),
        Action.TRICK: (3, 4),
        Action.SET_UP: (3, 2),
        Action.DRAW: (3, 2),
        Action.FEND: (3, 2),
    }


def test_a_key_that_cannot_be_used_means_set_up():
    meanings = choices(battle("a1", speed={"r1": 1}).view, "red")
    assert {key for key in KEYS if meanings[key].why_not} == set(KEYS) - {Action.SET_UP, Action.TRICK, Action.FEND}
    assert {choice.order for choice in meanings.values() if choice.why_not} == {Order(Action.SET_UP, "b1")}


def test_one_key_fetches_a_dropped_weapon_and_then_picks_it_up():
    level = drawn(FIELD)
    field = Battle(level, state=replace(Battle(level).view.state, dropped=(Dropped((1, 0), "halberd"),)))
    for name in ("Fetch", "Pick up"):
        choice = choices(field.view, "red")[Action.FEND]
        assert choice.name == name
        fight(field, r1=choice.order)
    assert field.view.fighters["r1"].kit.weapon == "halberd"


def test_any_key_is_a_legal_order_and_a_hint_finds_its_key_again():
    random, seen = Random(1), set()
    for arena in shipped_arenas() * 3:
        duel = Battle(armed(arena, *map(NamedKit, random.sample(PAIRED_KITS, 2))), random.randrange(999))
        while not duel.result:
            orders = []
            for side in SIDES:
                meanings = choices(duel.view, side)
                choice = meanings[random.choice(KEYS)]
                orders.append({f"{side[0]}1": choice.order})
                assert meanings[key_for(duel.view, side, choice.order)].order == choice.order
                seen.add(choice.order.action)
            duel.fight(*orders)
    assert seen >= set(Action) - {Action.PICK_UP, Action.DOOR}


def test_a_hinted_march_is_the_key_that_ends_nearest():
    view = battle(FIELD).view
    assert key_for(view, "red", Order(Action.MARCH, "b1")) is Action.CLOSE
    assert key_for(view, "red", Order(Action.MARCH, path=((2, 2), (1, 2), (0, 2)))) is Action.WITHDRAW
    assert key_for(view, "red", Order(Action.MARCH, path=((3, 3), (3, 4)))) is Action.TRICK


def test_the_ai_runs_no_faster_than_a_player():
    view = battle(FIELD).view
    flight = Order(Action.MARCH, path=((2, 2), (1, 2), (0, 2)))
    assert limit_to_keys(view, "red", {"r1": flight}) == {"r1": choices(view, "red")[Action.WITHDRAW].order}
