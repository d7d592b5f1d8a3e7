"""Whole frames of a duel's close view at 1920×1080: a bout on each kind of ground, with nothing skipped.

With --cpu it counts processor time, for a busy machine.

python -m tests.benchmarks.duel_frames [--cpu]
"""

import os
import sys
import tempfile
import time
from random import Random

from tests.benchmarks.frames import DT, SIZE, TARGET_MS, WORST_MS, report

BOUTS = (
    ("catacomb", "mace+shield", "short-sword"),
    ("oubliette", "broadsword+shield", "halberd/dagger"),
    ("glade", "pike", "rapier+dagger"),
)
MOST_ROUNDS = 6


def play(arena, kits, clock, times):
    import pygame

    from game.modes.battle.session import HUMAN
    from game.modes.duel.arenas import load_arena
    from game.modes.duel.match import Match
    from game.modes.duel.terms import terms_for
    from game.ui.screens.duel.bout import BoutScene
    from game.ui.screens.duel.keys import ORDER_KEYS
    from game.workers import Workers
    from tests.ui.driver import Driver

    match, random = Match(terms_for(load_arena(arena), kits, 1, HUMAN, 1)), Random(1)
    bout = match.begin()
    driver = Driver(lambda app: BoutScene(app, match), SIZE, Workers())
    app, scene = driver.app, driver.scene
    app.ui.canvas.audit = None

    def frame():
        kind, began = "the reveal" if scene.playback else "choosing", clock()
        app.frame(DT)
        if app.scene is scene:
            times[kind].append(clock() - began)

    while app.scene is scene and len(bout.rounds) < MOST_ROUNDS:
        for _ in range(30):
            frame()
        for side, meanings in scene.turn.choices.items():
            key = random.choice([key for key, choice in meanings.items() if not choice.why_not])
            for kind in (pygame.KEYDOWN, pygame.KEYUP):
                driver.key(kind, ORDER_KEYS[side][key])
        while not scene.playback:
            frame()
        while scene.playback and app.scene is scene:
            frame()
    Driver.close_all()


def main():
    clock = time.thread_time if "--cpu" in sys.argv else time.perf_counter
    times = {"choosing": [], "the reveal": []}
    for arena, *kits in BOUTS:
        play(arena, kits, clock, times)
    print(f"{'a duel, 1920×1080':<22}{'frames':>7}{'median':>9}{'99%':>9}{'worst':>9}{'under 8 ms':>12}")
    shares = [report(name, each) for name, each in times.items()]
    met = min(shares) >= 0.99 and 1000 * max(map(max, times.values())) <= WORST_MS
    print(f"target: 99% of each kind under {TARGET_MS} ms, and none over {WORST_MS} ms: {'met' if met else 'MISSED'}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["ATBAY_HOME"] = home
        main()
