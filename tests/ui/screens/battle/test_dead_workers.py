"""The battle screen when jobs keep killing their worker processes."""

import os
import signal
import time

from game.ui.parts.dialogs import Dialog
from game.workers import Workers
from tests.ui.screens.battle.playing import opened


class FatalOnce(Workers):
    """The first job of a topic really kills each process that runs it. All other jobs run inline."""

    def __init__(self, topic):
        super().__init__(size=0)
        self.topic, self.real = topic, Workers(size=1)

    def submit(self, topic, call, *args, urgent=False):
        if topic != self.topic:
            return super().submit(topic, call, *args, urgent=urgent)
        self.topic, job = None, self.real.submit(topic, os._exit, 1)
        while job.pending:
            self.real.pump()
            time.sleep(0.01)
        return job


def test_the_player_is_told_and_the_ai_is_asked_again():
    driver, scene = opened(workers=FatalOnce("orders blue"))
    driver.press("space")
    assert isinstance(driver.scene, Dialog) and driver.sees("gave no orders") and not scene.session.rounds
    driver.click("OK")
    driver.until(lambda: scene.playback)
    assert len(scene.session.rounds) == 1


def test_a_failed_hint_says_so_and_can_be_asked_for_again():
    driver, scene = opened(workers=FatalOnce("hints"))
    driver.press("h")
    driver.until(lambda: driver.sees("No hint. A background process died"))
    driver.press("h", "h")
    assert set(scene.phase.screen.hints.given) == {"r1", "r2"}


def test_a_battle_goes_on_after_every_worker_is_killed_once():
    workers = Workers(size=1)
    driver, scene = opened(workers=workers)
    assert workers.pids()
    for pid in workers.pids():
        os.kill(pid, signal.SIGTERM)
    driver.press("space")
    driver.until(lambda: time.sleep(0.05) or scene.session.rounds)
    assert driver.scene is scene
