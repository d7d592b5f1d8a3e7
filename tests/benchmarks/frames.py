"""Whole frames of the battle screen with 40 fighters at 1920×1080, beside a bare full-screen blit.

The foe is the veteran, so intents and danger are shown. With --cpu it counts processor time, for a busy machine.

python -m tests.benchmarks.frames [--cpu]
"""

import os
import sys
import tempfile
import time
from itertools import cycle
from pathlib import Path

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

SIZE, DT, ROUNDS = (1920, 1080), 1 / 60, 6
TARGET_MS, WORST_MS, TARGET_MB = 8, 50, 250
KITS = "halberd/dagger broadsword+shield spear rapier+dagger greatsword mace+shield pike short-sword flail battle-axe"


def level():
    from game.rules.level import Fighter, Level
    from game.rules.notation import parse_kit
    from game.rules.ruleset import Ruleset

    rows = [list("." * 30) for _ in range(18)]
    for x, y in ((4, 1), (13, 4), (16, 9), (25, 15), (14, 13), (27, 3)):
        rows[y][x] = "T"
    rows[0][10:20] = rows[17][10:20] = "#" * 10
    kits = cycle(parse_kit(Ruleset(), text) for text in KITS.split())
    fighters = tuple(
        Fighter(side, (x, y), next(kits))
        for side, files in (("red", (8, 9)), ("blue", (20, 21)))
        for x in files
        for y in range(4, 14)
    )
    return Level(tuple(map("".join, rows)), fighters, "Forty")


def report(name, times):
    times = sorted(1000 * each for each in times)
    median, p99 = times[len(times) // 2], times[int(len(times) * 0.99)]
    under = sum(each < TARGET_MS for each in times) / len(times)
    print(f"{name:<22}{len(times):>7}{median:>9.2f}{p99:>9.2f}{times[-1]:>9.1f}{under:>12.1%}")
    return under


def workers_megabytes(workers):
    """Their proportional share of memory, where the system tells it."""
    files = [Path(f"/proc/{pid}/smaps_rollup") for pid in workers.pids()]
    lines = [line for file in files if file.exists() for line in file.read_text().splitlines()]
    return sum(int(line.split()[1]) for line in lines if line.startswith("Pss:")) / 1024


def main():
    import pygame

    from game.modes.battle.session import Session
    from game.ui.screens.battle.scene import BattleScene
    from game.workers import Workers
    from tests.ui.driver import Driver

    clock = time.thread_time if "--cpu" in sys.argv else time.perf_counter
    driver = Driver(lambda app: BattleScene(app, Session(level(), seed=1)), SIZE, Workers())
    app, scene = driver.app, driver.scene
    app.ui.canvas.audit = None
    times = {"giving orders": [], "playback": []}

    def frame(count=1):
        for _ in range(count):
            kind, began = "playback" if scene.playback else "giving orders", clock()
            app.frame(DT)
            times[kind].append(clock() - began)
            if not app.running:  # SDL turns SIGTERM into a request to close the window
                app.close()
                sys.exit("stopped before the end")

    def let_workers_finish():
        """Frames are drawn here without a pause, which leaves the workers less time than a real window would."""
        while app.workers.busy:
            time.sleep(DT)
            app.workers.pump()

    def point(tile, click=False):
        """The mouse is never still: it comes to a new tile ten times a second."""
        pos = scene.board_frame.board.camera.centre_of(tile)
        driver.post(pygame.MOUSEMOTION, pos=pos, rel=(0, 0), buttons=(0, 0, 0))
        if click:
            for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
                driver.post(kind, pos=pos, button=1)
        frame(6)

    for _ in range(ROUNDS):
        while not scene.awaits_orders:
            frame()
        view = scene.session.view
        frame(6)
        camera = scene.board_frame.board.camera
        reds, blues = (
            [man for man in view.band(side) if camera.rect.contains(camera.rect_of(man.at))] for side in ("red", "blue")
        )
        for man, foe in list(zip(reds, blues, strict=False))[::2]:
            point(man.at, click=True)
            if view.engagements[man.id]:  # a new order, so that every danger is worked out again
                for kind in (pygame.KEYDOWN, pygame.KEYUP):
                    driver.key(kind, "5")
                frame(6)
            for across in range(1, 6):
                point((min(29, man.at[0] + across), man.at[1]))
            point(foe.at)
        let_workers_finish()
        for kind in (pygame.KEYDOWN, pygame.KEYUP):
            driver.key(kind, "space")
        frame(2)
        let_workers_finish()
        scene.board_frame.pace = 2

    screen, blits = app.ui.surface, []
    picture = screen.copy()
    for _ in range(300):
        began = clock()
        screen.blit(picture, (0, 0))
        app.display.flip()
        blits.append(clock() - began)
    print(f"{'40 fighters, 1920×1080':<22}{'frames':>7}{'median':>9}{'99%':>9}{'worst':>9}{'under 8 ms':>12}")
    report("bare full-screen blit", blits)
    met = all([report(name, each) >= 0.99 for name, each in times.items()])  # noqa: C419
    every = [each for kind in times.values() for each in kind]
    report("all frames", every)
    met &= 1000 * max(every) <= WORST_MS
    import resource  # POSIX only, and a test imports this module

    window, workers = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024, workers_megabytes(app.workers)
    print(f"memory: the window {window:.0f} MB at its peak, and its {app.workers.size} workers {workers:.0f} MB")
    met &= window + workers < TARGET_MB
    target = f"99% of each kind under {TARGET_MS} ms, none over {WORST_MS} ms, and under {TARGET_MB} MB"
    print(f"target: {target}: {'met' if met else 'MISSED'}")
    app.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["ATBAY_HOME"] = home
        main()
