"""How the master reads a foe from the public history, and how far he leans on it."""

from dataclasses import replace
from random import Random

import pytest

from game.ai.commanders import give_hints, give_orders
from game.ai.master.duel_values import DuelValues
from game.ai.master.guesses import aim_chances
from game.ai.master.melee import mix_against
from game.ai.stances import FIGHT
from game.files import saves
from game.modes.battle.session import Session
from game.odds.board_round import solve_round
from game.rules.history import CHOICES_KEPT, Choice, History
from game.rules.level import SIDES
from game.rules.orders import Action
from game.rules.view import View
from tests.ai.scenarios import wounded
from tests.drawn import battle, drawn

READY = dict.fromkeys(("r1", "r2", "b1", "b2"), 12)
STRIKE, TRICK, SET_UP = Action.STRIKE, Action.TRICK, Action.SET_UP


def having_seen(picture="a1", **actions):
    """Everybody is ready, and those fighters have given those orders in the same situation."""
    view = battle(picture, speed=READY).view
    choices = {id_: tuple(Choice(action, "ready", "ready") for action in seen) for id_, seen in actions.items()}
    return View(view.level, replace(view.state, history=History(choices=choices)))


def answer(view):
    return mix_against(view, DuelValues(view), view.fighters["r1"], view.fighters["b1"], FIGHT)


def gain_over_the_solved_mix(view, action):
    """Against a foe who is sure to give that order."""
    game = solve_round(view, "r1", "b1", rough=True)
    column = [order.action for order in game.foe_orders].index(action)
    payoffs = {order: row[column] for order, row in zip(game.orders, game.payoffs, strict=True)}
    solved = sum(share * payoffs[order] for order, share in zip(game.orders, game.mix, strict=True))
    return sum(share * payoffs[order] for order, share in answer(view).mix.items()) - solved


def test_with_nothing_seen_he_plays_the_solved_mix():
    view = having_seen()
    game = solve_round(view, "r1", "b1", rough=True)
    assert answer(view).mix == {order: share for order, share in zip(game.orders, game.mix, strict=True) if share}


@pytest.mark.parametrize(("habit", "counter"), [(STRIKE, SET_UP), (SET_UP, TRICK), (TRICK, STRIKE)])
def test_he_answers_a_habit_with_its_counter(habit, counter):
    view = having_seen(b1=[habit] * 8)
    assert [order.action for order in answer(view).mix] == [counter]
    assert gain_over_the_solved_mix(view, habit) > 0.02
    assert "habits" in give_hints(view, "red", 0)["r1"].why


def test_his_trust_grows_with_the_evidence_and_is_never_whole():
    trusts = [answer(having_seen(b1=[STRIKE] * count)).reading.trust for count in (1, 2, 3, CHOICES_KEPT)]
    assert trusts == sorted(set(trusts)) and trusts[0] < 0.4 and 0.8 < trusts[-1] < 1


def test_he_puts_little_trust_in_a_foe_who_mixes():
    rng = Random(1)
    views = [having_seen(b1=rng.choices([STRIKE, SET_UP, TRICK], k=CHOICES_KEPT)) for _ in range(20)]
    assert sum(answer(view).reading.trust for view in views) / len(views) < 0.2


def test_he_follows_a_foe_who_changes_his_ways():
    assert [order.action for order in answer(having_seen(b1=[STRIKE] * 15 + [SET_UP] * 15)).mix] == [TRICK]


def test_a_foes_friends_tell_him_something_and_his_own_side_nothing():
    def reading(**actions):
        return answer(having_seen("b.....a1.....2", **actions)).reading

    own, friends, nobody = reading(b1=[TRICK] * 5), reading(b2=[TRICK] * 5), reading()
    assert own.chances[TRICK] > friends.chances[TRICK] > nobody.chances[TRICK]
    assert own.trust > friends.trust > nobody.trust == 0
    assert reading(r1=[TRICK] * 5, r2=[TRICK] * 5) == nobody


def test_he_expects_a_foe_to_go_for_the_wounded():
    view = battle("a1b", speed=READY).view
    assert aim_chances(view, "b1") == {"r1": 0.5, "r2": 0.5}
    assert aim_chances(wounded(view, r2=4), "b1")["r2"] > 0.8


def test_he_does_not_see_tempers():
    view = having_seen("a1\nb2", b1=[STRIKE, TRICK])

    def hints(temper):
        fighters = tuple(replace(man, temper=temper) for man in view.level.fighters)
        return give_hints(View(replace(view.level, fighters=fighters), view.state), "red", 0)

    assert hints("none") == hints("bold") == hints("wary") == hints("sly")


def test_he_goes_on_from_a_save_as_he_would_have():
    session = Session(drawn("a1\nb2"), {"red": "master", "blue": "recruit"}, seed=1)
    for _ in range(4):
        session.fight(*(give_orders(session.players[side], session.view, side, session.seed) for side in SIDES))
    resumed = Session.resume(saves.latest().path)
    assert resumed.view.state.history.choices
    assert resumed.view.state == session.view.state
    assert give_hints(resumed.view, "red", 1) == give_hints(session.view, "red", 1)
