"""How soon the editor answers: a stroke's ground on a 64×64 map, and the first estimate after an edit."""

import os
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from statistics import median

FRAME = 1 / 60
SIZE = (1920, 1080)
STROKES = 8


def stroke(driver, tiles):
    """For each tile: its frame's seconds, by the clock and of CPU, and whether the frame showed the new ground."""
    import pygame

    map_view, frames = driver.scene.map_view, []
    driver.move(map_view.board.camera.centre_of(tiles[0]))
    driver.post(pygame.MOUSEBUTTONDOWN, pos=driver.mouse, button=1)
    for tile in tiles:
        began, used = time.perf_counter(), time.thread_time()
        driver.move(map_view.board.camera.centre_of(tile))
        seconds, used = time.perf_counter() - began, time.thread_time() - used
        frames.append((seconds, used, map_view.board.actors.level.board.is_barrier(tile) and not map_view.board.busy))
    driver.post(pygame.MOUSEBUTTONUP, pos=driver.mouse, button=1)
    return frames


def first_estimate(driver, began):
    """Frames at the window's own pace, until the panel has a battle of the level as it now is."""
    while True:
        frame = time.perf_counter()
        driver.step(dt=FRAME)
        live = driver.scene.live
        if live.tally.battles and live.runner.batches[0].level.map == driver.scene.state.level.map:
            return time.perf_counter() - began
        time.sleep(max(0, frame + FRAME - time.perf_counter()))


def line(name, figure, baseline, target, met):
    print(f"{name:<44}{figure:<34}{baseline:<36}{target:<18}{'met' if met else 'MISSED'}")


def main():
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")
    from game.design.generate import generate_level
    from game.editor.new_levels import ATTACKERS, DEFENDERS
    from game.files import levels
    from game.lab.batch import Batch
    from game.ui.screens.editor.scene import EditorScene
    from game.workers import Workers
    from tests.ui.driver import Driver

    with tempfile.TemporaryDirectory() as home:
        os.environ["ATBAY_HOME"] = home
        level = replace(generate_level("ruin", 1, DEFENDERS, ATTACKERS, 64, 64), defender="red")
        levels.save(path := Path(home) / "ruin.toml", level)
        began = time.perf_counter()
        driver = Driver(lambda app: EditorScene(app, path), SIZE, Workers())
        driver.ui.canvas.audit = None
        cold = first_estimate(driver, began)
        frames, waits, idle = [], [], []
        for number in range(STROKES):
            if number == STROKES // 2:
                driver.scene.map_view.board.camera.zoom(5)
            while driver.step() or driver.scene.map_view.board.busy:
                pass
            for _ in range(20):
                began, used = time.perf_counter(), time.thread_time()
                driver.step()
                idle.append((time.perf_counter() - began, time.thread_time() - used))
            frames += stroke(driver, [(x, 24 + 2 * number) for x in range(20, 44)])
            waits.append(first_estimate(driver, time.perf_counter()))
        driver.app.close()

    began = time.perf_counter()
    Batch(level).fight(range(1, 6))
    battle = f"one battle {(time.perf_counter() - began) / 5:.2f} s"
    clock, used, fresh = map(sorted, zip(*frames, strict=True))
    shown = sum(fresh)
    print(f"A 64×64 ruin with 3 against 6 at {SIZE[0]}×{SIZE[1]}, fitted and zoomed in, while the live panel fights.")
    line("Tiles whose ground shows in the same frame", f"{shown} of {len(frames)}", "", "all", shown == len(frames))
    for name, times, resting in zip(("by the clock", "of CPU"), (clock, used), zip(*idle, strict=True), strict=True):
        slow, baseline = times[len(times) * 95 // 100], f"a frame with no edit {median(resting) * 1e3:.1f} ms"
        figure = f"median {median(times) * 1e3:.1f} ms, 95% {slow * 1e3:.1f} ms"
        line(f"A frame of a stroke, {name}", figure, baseline, "under 16.7 ms", slow < FRAME)
    figure = f"median {median(waits):.2f} s, worst {max(waits):.2f} s"
    line("First estimate after a stroke", figure, battle, "under 1 s", max(waits) < 1)
    print(f"From opening the window and starting the workers to the first estimate: {cold:.2f} s")


if __name__ == "__main__":
    main()
