"""A round is shown in order: the orders, the counter, the dice, the blow, and then the words."""

from dataclasses import replace

import pytest
from pygame import Rect

from game.ai.commanders import give_orders
from game.files.replays import Replay
from game.modes.battle.session import Session
from game.rules.events import Wounded
from game.rules.orders import Action, Order
from game.ui.board.camera import Camera
from game.ui.screens.battle.battle_log import LogScene
from game.ui.screens.battle.close_up import CloseUp
from game.ui.screens.battle.moments import Stage
from game.ui.screens.battle.playback import Playback
from game.ui.screens.battle.replay import ReplayScene
from game.ui.screens.battle.result import ResultScene
from game.ui.screens.battle.scene import BattleScene
from tests.drawn import battle, drawn, kit
from tests.ui.board.pixels import showing
from tests.ui.driver import Driver
from tests.ui.screens.battle.playing import opened

READY = dict.fromkeys(("r1", "r2", "b1", "b2"), 12)
STRIKE, SET_UP = {"r1": Order(Action.STRIKE, "b1")}, {"b1": Order(Action.SET_UP, "r1")}
FIELD = "\n".join(["." * 16] * 4 + ["..a1...........2"] + ["." * 16] * 4)


def a_kill():
    fight = battle(FIELD, speed=READY, test={"r1": 12, "b1": 1}, kits={"b1": kit("short-sword", health=4)})
    return fight.view.level, (fight.fight(STRIKE, SET_UP), fight.fight({}, {}))


def watching(level, rounds, index=0):
    return Driver(lambda app: ReplayScene(app, Replay(level, 0, {"red": "human", "blue": "human"}, rounds), index))


def test_each_part_of_an_exchange_appears_after_the_one_before():
    driver = watching(*a_kill())
    playback = driver.scene.playback
    signs = {
        "orders": lambda: "Strike" in driver.texts(),
        "counter": lambda: driver.sees("Set up counters Strike"),
        "dice": lambda: driver.sees(" ="),
        "blow": lambda: "wound" in driver.sounds,
        "body": lambda: playback.board.actors.bodies,
        "words": lambda: driver.sees("b1 falls"),
    }
    for name, shown in list(signs.items()):
        driver.until(shown, dt=0.06)
        del signs[name]
        assert not [later for later, sign in signs.items() if sign()] and not driver.audit()


def test_the_camera_moves_in_on_a_blow_and_comes_back():
    level, rounds = a_kill()
    playback = Playback(showing(level), level, rounds[0])
    camera, playback.close_ups = playback.board.camera, True
    wide = camera.size, camera.origin
    playback.update(0.5)
    assert camera.size > wide[0] * 1.2
    playback.skip()
    assert (camera.size, camera.origin) == wide


def test_bloodless_exchanges_are_shown_together():
    fight = battle("a1......b2", speed=READY)
    red, blue = ({f"{own}{n}": Order(Action.STRIKE, f"{foe}{n}") for n in "12"} for own, foe in ("rb", "br"))
    playback = Playback(showing(fight.view), fight.view.level, fight.fight(red, blue))
    assert [moment.text for moment in playback.moments] == ["No blood in 2 exchanges."]
    while playback.stage is not Stage.WORDS:
        assert not playback.told
        playback.update(0.1)
    assert len(playback.told) == 2


def test_a_riposte_turns_the_blow_aside_before_it_lands():
    fight, sounds = battle("a1", speed=READY, test={"r1": 1, "b1": 12}), []
    board = showing(fight.view, sound=sounds.append)
    test = fight.fight(STRIKE, SET_UP).events[0]
    wound = Wounded("r1", "b1", "short-sword", 1, 1, 4, 11)
    board.animate([test, replace(wound, riposte=True)])
    board.update(60)
    assert sounds[1:] == ["parry", "riposte", "wound"]


def test_a_body_lies_in_the_later_rounds_of_a_replay_and_not_in_earlier_ones():
    viewer = watching(*a_kill(), index=1).scene
    assert [body.at for body in viewer.board_frame.board.actors.bodies] == [(3, 4)]
    viewer.seek(0)
    assert not viewer.board_frame.board.actors.bodies


def test_a_loaded_battle_has_its_bodies():
    level, rounds = a_kill()
    path = Session(level, state=rounds[-1].after, rounds=rounds).save()
    _, scene = opened(Session.resume(path))
    assert [body.at for body in scene.board_frame.board.actors.bodies] == [(3, 4)]


def test_the_result_has_the_log_and_takes_over_at_the_turning_round():
    session = Session(drawn("a1", red="dagger", blue="falchion"), seed=4)
    while not session.result:
        session.fight({}, give_orders("recruit", session.view, "blue", 4))
    driver, _ = opened(session)
    driver.until(lambda: isinstance(driver.scene, ResultScene))
    turned = session.rounds[driver.scene.turning].before
    assert driver.sees(f"Round {turned.round} turned it") and driver.sees("felled 1") and not driver.audit()
    assert driver.sees("Red's health left") and driver.sees("Right reads: orders that countered")
    driver.press("l")
    assert isinstance(driver.scene, LogScene) and driver.sees("r1 fell to b1") and not driver.audit()
    driver.press("l")
    driver.click("Take over")
    assert isinstance(driver.scene, BattleScene) and driver.scene.session.view.state == turned


def test_a_line_of_a_reveal_says_why_the_higher_score_did_not_win():
    fight = battle("a1......b2", speed=READY, test={"r1": 12, "b1": 1, "r2": 5, "b2": 5})
    fought = fight.fight({"r2": Order(Action.STRIKE, "b2")}, {f"b{n}": Order(Action.STRIKE, f"r{n}") for n in "12"})
    driver = watching(fight.view.level, (fought,))
    driver.until(lambda: driver.sees("distracted: cannot win"))
    assert driver.sees("a tie") and not driver.audit()


@pytest.mark.parametrize("row", range(1, 5))
def test_a_close_up_cuts_off_no_head(row):
    camera = Camera()
    camera.cover(20, 14)
    camera.place(Rect(0, 0, 920, 570))
    camera.look_at((10, 6), 64)
    close_up, pair = CloseUp(camera), [(9, 5), (11, 6)]
    close_up.move_in(pair, [*pair, (10, row)])
    close_up.update(1)
    assert not -0.25 < camera.point_at((0, 0))[1] - row < 0.5


def test_words_stay_on_a_fighter_who_has_another_above_him():
    board = showing(drawn("a.\n..\nb1"))
    board._animator.float_text(board.actors.by_id["r2"], "Pinned")
    board.update(0.9)
    assert [round(each.place.y) for each in board._effects._particles] == [2]
