"""Two players for the duel's screens."""

from game.files.fighters import NamedKit
from game.modes.duel.arenas import plain_arena
from game.modes.duel.kit_pool import kit_pool_for
from game.modes.duel.match import Match
from game.modes.duel.orders import KEYS
from game.modes.duel.terms import MatchTerms
from game.rules.orders import Action
from game.ui.screens.duel.bout import BoutScene
from game.ui.screens.duel.keys import PAD_BUTTONS
from game.ui.screens.duel.resume import scene_for
from game.workers import Workers
from tests.drawn import kit
from tests.ui.driver import Driver

PLACES = {"red": dict(zip(KEYS, "qwerasdf", strict=True)), "blue": dict(zip(KEYS, "uiopjkl;", strict=True))}
BUTTONS = {key: button for button, key in PAD_BUTTONS.items()}


class SlowSolver(Workers):
    """The odds on the cards and the bars never come. Nothing may wait for them."""

    def __init__(self):
        super().__init__(size=0)

    def submit(self, topic, call, *args, urgent=False):
        job = super().submit(topic, call, *args, urgent=urgent)
        if topic.startswith("answer"):
            job.drop()
        return job


def new_match(*kits, **changes):
    arena = plain_arena()
    rack = tuple(NamedKit(kit(text)) for text in kits) or kit_pool_for([arena])
    return Match(MatchTerms((arena,), rack, **{"seed": 4, "fixed": len(kits) == 2} | changes))


def open_match(match, workers=None, size=(1280, 720)):
    return Driver(lambda app: scene_for(app, match), size, workers or SlowSolver())


def keyboard(driver):
    return lambda side, key: driver.press(PLACES[side][key])


def gamepads(driver):
    return lambda side, key: driver.pad(BUTTONS[key], pad=side == "blue")


def eager(choices):
    """Advance; then Strike, or else Close."""
    if choices[Action.STRIKE].name == "Strike" and not choices[Action.STRIKE].why_not:
        return Action.STRIKE
    return Action.CLOSE


def play_round(driver, press, skip):
    scene = driver.scene
    for side in scene.match.humans:
        key = eager(scene.turn.choices[side])
        press(side, Action.SET_UP if len(scene.match.humans) == 1 and scene.turn.choices[side][key].why_not else key)
    driver.until(lambda: scene.playback, dt=1)
    skip()


def play_bout(driver, press, skip):
    while isinstance(driver.scene, BoutScene):
        play_round(driver, press, skip)
    driver.wait(1, dt=1)
