"""Makes the README's pictures, docs/battle.png and docs/play.gif, by playing Market Day off screen.

uv run --with pillow python -m tests.pictures
"""

import os
import tempfile
from pathlib import Path

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")

DOCS = Path(__file__).parents[1] / "docs"
SEEDS, ROUNDS = range(1, 9), 8
GIF_SIZE, GIF_STEP, GIF_SECONDS = (960, 540), 0.12, 6


def busiest_moment():
    """The session, among the first rounds of a few seeds, with most foes near a fighter who may or may not fall."""
    from game.ai.commanders import give_orders
    from game.ai.intents import intents_of
    from game.files import levels
    from game.modes.battle.reading import Reading
    from game.modes.battle.session import Session
    from game.rules.terrain import distance

    level, moments = levels.load("market-day"), []
    for seed in SEEDS:
        session = Session(level, seed=seed, saved=False)
        while not session.result and len(session.rounds) < ROUNDS:
            view, plan = session.view, session.plan("red")
            reading = Reading(plan, intents_of("veteran", view, "blue"), {})
            if (fighter := reading.likeliest_to_fall) and 0.2 < reading.dangers[fighter].falls < 0.8:
                near = sum(distance(view.fighters[fighter].at, man.at) <= 3 for man in view.state.fighters)
                moments.append((near + len(plan.band), seed, tuple(session.rounds)))
            session.fight(plan, give_orders("veteran", view, "blue", seed, rehearses=False))
    _, seed, rounds = max(moments, key=lambda moment: moment[0])
    return Session(level, seed=seed, saved=False, state=rounds[-1].after, rounds=rounds)


def main():
    import pygame
    from PIL import Image

    from tests.ui.screens.battle.playing import opened

    driver, scene = opened(busiest_moment())
    scene.board_frame.board.unlimited_time = True
    frames, times = [], []

    def shoot(seconds):
        surface = pygame.transform.smoothscale(driver.ui.surface, GIF_SIZE)
        frames.append(Image.frombytes("RGB", GIF_SIZE, pygame.image.tobytes(surface, "RGB")))
        times.append(round(1000 * seconds))

    driver.step(5)
    shoot(2.5)
    screen = scene.phase.screen
    outlook, fighter = screen.reading.outlook, screen.turn.fighter
    choices = outlook.choices(fighter, outlook.danger(fighter).foes[0])
    safest = min(choices, key=lambda choice: choice.danger.falls).order
    screen.turn.give(safest.action, safest.foe)
    driver.step(5)
    driver.screenshot(DOCS / "battle.png")
    shoot(2)
    driver.press("space")
    driver.until(lambda: scene.playback)
    while scene.playback and sum(times[2:]) < 1000 * GIF_SECONDS:
        driver.step(1, GIF_STEP)
        shoot(GIF_STEP)
    if scene.playback:
        driver.press("space")
    driver.step(5)
    shoot(2.5)
    palette = frames[0].quantize(128)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(DOCS / "play.gif", save_all=True, append_images=rest, duration=times, loop=0)
    driver.close_all()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["ATBAY_HOME"] = home
        main()
