"""Running the window: the frame cap, a lower rate when nothing moves, signals and crashes."""

import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress

import pygame

from game.errors import AtBayError
from game.ui.shell import crash, routes
from game.ui.shell.app import App
from game.ui.shell.scene import Scene

FRAME, IDLE_FRAME = 1 / 60, 1 / 8
ACTIVE_SECONDS = 0.3  # seconds of full rate after the last input
LONGEST_STEP = 0.25
FORCE_QUIT_SECONDS = 2.0  # seconds after a signal from which a second signal interrupts a stuck frame


def run(first: Callable[[App], Scene] | None = None) -> int:
    """Open the window on the menu, or on a scene above it. Returns the exit status."""
    signals: list[float] = []

    def on_signal(*_: object) -> None:
        signals.append(time.monotonic())
        if signals[-1] - signals[0] > FORCE_QUIT_SECONDS:
            raise KeyboardInterrupt

    stops = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]
    before = {number: signal.signal(number, on_signal) for number in stops}
    try:
        app = App()
        try:
            return _run_frames(app, first, signals)
        except KeyboardInterrupt:
            _rescue(app)
            return 130
        finally:
            app.close()
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def _run_frames(app: App, first: Callable[[App], Scene] | None, signals: list[float]) -> int:
    status = 0
    app.push(routes.main_menu(app))
    try:
        if first:
            app.push(first(app))
    except AtBayError:
        raise
    except Exception as error:
        crash.recover(app, error)
        status = 1
    pygame.key.set_repeat(350, 40)
    pygame.key.stop_text_input()
    last = last_input = time.monotonic()
    typing = sound_started = False
    while app.running and not signals:
        now = time.monotonic()
        try:
            app.frame(min(now - last, LONGEST_STEP))
        except Exception as error:
            if app.scenes and isinstance(app.scene, crash.CrashScene):
                return 1
            crash.recover(app, error)
            status = 1
        last = now
        if not sound_started:
            sound_started = True
            app.sound.start()
        if typing != app.ui.input.typing:  # an input method would otherwise swallow the letter keys
            typing = app.ui.input.typing
            (pygame.key.start_text_input if typing else pygame.key.stop_text_input)()
        held = bool(app.keys.down) or app.pads.held
        if _wait_for_frame(app, now, app.ui.input.animating or held or now - last_input < ACTIVE_SECONDS):
            last_input = time.monotonic()
    if signals:
        _stop(app)
    return status


def _wait_for_frame(app: App, began: float, active: bool) -> bool:
    """Sleep until the next frame is due. True if there is input for it."""
    if app.events:
        return True
    time.sleep(max(0.0, began + FRAME - time.monotonic()))
    while True:
        app.events.extend(pygame.event.get())
        if app.events or active or time.monotonic() - began >= IDLE_FRAME:
            return bool(app.events)
        time.sleep(FRAME)


def _stop(app: App) -> None:
    """As closing the window does, but a scene that would ask first keeps its work instead."""
    with suppress(Exception):
        app.close_window()
    if app.running:
        _rescue(app)


def _rescue(app: App) -> None:
    for sentence in crash.rescue(app)[0]:
        print(sentence, file=sys.stderr)
