"""From starting `atbay` to the first frame of the menu, and the memory and CPU of the menu at rest.

It uses the real display if there is one.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from statistics import median

RUNS, REST = 5, 3
MOST_SECONDS, MOST_MEGABYTES = 1.5, 250

BARE = """
import json, os, resource, time
import pygame
os.environ["SDL_FRAMEBUFFER_ACCELERATION"] = "0" if "DISPLAY" in os.environ else ""
pygame.display.init()
window = pygame.Window(size=(1280, 720))
window.get_surface()
window.flip()
print(json.dumps([time.time(), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024, 0, time.process_time()]))
"""

GAME = f"""
import json, os, resource, signal, time
from game.cli import main
from game.ui.shell.display import Display

flip, frames = Display.flip, []

def timed(display):
    flip(display)
    frames.append((time.time(), time.thread_time()))
    if frames[-1][0] - frames[0][0] > {REST} + 2:
        os.kill(os.getpid(), signal.SIGTERM)

Display.flip = timed
try:
    main()
finally:
    (began, used), (ended, total) = next(f for f in frames if f[0] > frames[0][0] + 2), frames[-1]
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(json.dumps([frames[0][0], peak, (total - used) / (ended - began), frames[0][1]]))
"""


def measure(program, home):
    unseen = {} if os.environ.get("DISPLAY") or sys.platform != "linux" else {"SDL_VIDEODRIVER": "dummy"}
    settings = {"ATBAY_HOME": home, "SDL_AUDIODRIVER": "dummy", "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
    runs = []
    for _ in range(RUNS):
        began = time.time()
        output = subprocess.check_output([sys.executable, "-c", program], env=os.environ | unseen | settings)
        shown, *rest = json.loads(output)
        runs.append((shown - began, *rest))
    return [median(column) for column in zip(*runs, strict=True)]


def main():
    with tempfile.TemporaryDirectory() as home:
        os.environ["ATBAY_HOME"] = home
        from game.files import levels
        from game.modes.battle.session import Session

        Session(levels.load("postern"), {"red": "human", "blue": "veteran"}, seed=1).save()  # for Continue to find
        bare, game = measure(BARE, home), measure(GAME, home)
    print(f"menu up in {game[0]:.2f} s (a bare pygame window {bare[0]:.2f} s; target {MOST_SECONDS} s)")
    print(f"CPU until then {game[3]:.2f} s (a bare pygame window {bare[3]:.2f} s)")
    print(f"memory {game[1]:.0f} MB (a bare pygame window {bare[1]:.0f} MB; target {MOST_MEGABYTES} MB)")
    print(f"at rest the window uses {game[2]:.1%} of one core")
    return game[0] > MOST_SECONDS or game[1] > MOST_MEGABYTES


if __name__ == "__main__":
    sys.exit(main())
