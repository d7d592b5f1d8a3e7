"""Continue, the library and the replay viewer; and the commands that open them."""

from dataclasses import replace

import pytest
from typer.testing import CliRunner

from game.battle import Battle
from game.cli import replay as replay_command
from game.cli.play import session_for
from game.errors import AtBayError
from game.files import replays, saves, storage
from game.modes.battle.session import Session
from game.ui.screens.battle.replay import ReplayScene
from game.ui.screens.battle.scene import BattleScene
from game.ui.screens.library.resume import continue_latest
from game.ui.screens.library.scene import LibraryScene
from game.workers import Workers
from tests.drawn import drawn
from tests.ui.driver import Driver
from tests.ui.screens.battle.playing import YARD, fight_round, opened


def play_on(session):
    while not session.result:
        session.fight(session.plan("red"), session.plan("blue"))
    return session


def finished():
    return play_on(Session(drawn(YARD, name="The Yard"), seed=2))


def test_continue_goes_on_with_the_same_dice_past_a_damaged_save():
    driver, scene = opened()
    fight_round(driver, scene)
    assert saves.read(scene.session.path).rounds == tuple(scene.session.rounds)
    driver.close_window()
    damaged = scene.session.path.with_name(f"newer{saves.SUFFIX}")
    damaged.write_text("{")
    driver = Driver()
    continue_latest(driver.app)
    driver.settle()
    resumed, session = driver.scene.session, scene.session
    assert driver.sees("could not be opened") and damaged.read_text() == "{"
    assert (resumed.rounds, resumed.players, resumed.path) == (session.rounds, session.players, session.path)
    orders = session.plan("red").orders
    assert resumed.fight(orders, {}) == session.battle.fight(orders, {})


def test_a_failed_write_is_a_message_and_the_game_goes_on():
    storage.folder("saves").parent.mkdir(parents=True, exist_ok=True)
    storage.folder("saves").write_text("in the way")
    driver, scene = opened()
    fight_round(driver, scene)
    assert driver.sees("could not be saved")
    with pytest.raises(AtBayError, match="could not be saved"):
        scene.rescue()
    driver.close_window()
    assert driver.app.running and driver.sees("Quit anyway")
    driver.click("Cancel")
    driver.press("escape")
    assert driver.sees("it could not be saved") and not driver.sees("is kept")
    driver.click("Resume")
    fight_round(driver, scene)
    storage.folder("saves").unlink()
    assert str(scene.session.path) in scene.rescue()
    assert len(saves.read(scene.session.path).rounds) == 2


def test_the_library_lists_what_opens_beside_what_does_not():
    session = finished()
    newer = session.replay_path.with_name(f"zz{replays.SUFFIX}")
    newer.write_text('{"kind": "replay", "format": 99, "data": {}}')
    driver = Driver(LibraryScene)
    assert driver.sees("newer") and not driver.audit()
    driver.click("The Yard")
    driver.click("Watch")
    assert driver.scene.replay == session.replay()


def test_the_viewer_steps_and_seeks_without_the_engine_and_hands_over_a_side(monkeypatch):
    replay = finished().replay()
    with monkeypatch.context() as patch:
        patch.delattr(Battle, "fight")
        driver = Driver(lambda app: ReplayScene(app, replay))
        viewer = driver.scene
        driver.until(lambda: viewer.index == 1, dt=0.25)
        driver.press("space")
        driver.wait(10, dt=1)
        assert (viewer.index, viewer.playback.index) == (1, 0)
        driver.press("left")
        assert viewer.index == 0
        driver.press("right", "down", "down", "up")
        driver.until(lambda: viewer.playback.resting)
        assert viewer.index == 2 and driver.sees(viewer.playback.beats[0].text) and not driver.audit()
        driver.click_at(driver.find("round").move(-2, 0).midright)
        driver.press("space")
        driver.until(lambda: viewer.ended, dt=0.5)
        driver.click_at(driver.find("round").center)
    driver.click("Take over Blue")
    assert isinstance(driver.scene, BattleScene)
    session = driver.scene.session
    assert session.view.state == replay.rounds[viewer.index].before and session.humans == ["blue"]
    assert replays.verify(play_on(session).replay()) is None


def test_verify_exits_1_and_names_the_first_round_that_differs(tmp_path):
    replay, path = finished().replay(), tmp_path / "a.replay.json"
    replays.write(path, replay)
    assert CliRunner().invoke(replay_command.app, ["replay", str(path), "--verify"]).exit_code == 0
    first, second, *rest = replay.rounds
    replays.write(path, replace(replay, rounds=(first, replace(second, events=second.events[1:]), *rest)))
    run = CliRunner().invoke(replay_command.app, ["replay", str(path), "--verify"])
    assert run.exit_code == 1 and "round 2 differs" in run.stdout


def test_play_is_a_human_against_the_veteran_and_lists_every_fault():
    assert session_for("postern", None, None, 1).players == {"red": "human", "blue": "veteran"}
    with pytest.raises(AtBayError, match=r"(?s)--blue.*nearest is 'master'.*postrn"):
        session_for("postrn", None, "mastr", None)


@pytest.mark.parametrize("button", ["Continue", "Watch"])
def test_a_long_battle_is_read_only_by_workers_while_the_library_stays_live(monkeypatch, button):
    session = finished() if button == "Watch" else Session(drawn(YARD), seed=2)
    session.save()
    monkeypatch.setattr("game.ui.parts.opening._LONG", 0)
    workers, read_data, reads = Workers(size=0), storage.Format.read_data, []
    monkeypatch.setattr(storage.Format, "read_data", lambda it, path: reads.append(path) or read_data(it, path))
    pump, workers.pump = workers.pump, lambda: None
    driver, path = Driver(LibraryScene, workers=workers), session.replay_path or session.path
    assert driver.sees("Reading this long battle") and not driver.audit()
    driver.click(button)
    assert driver.sees("Opening") and not driver.audit() and path not in reads
    pump()
    reads.clear()
    driver.settle()
    assert isinstance(driver.scene, ReplayScene if button == "Watch" else BattleScene) and path not in reads
