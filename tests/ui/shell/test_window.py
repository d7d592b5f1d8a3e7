"""Opening and closing the window, and what an error in it leaves behind."""

import os
import signal
import subprocess
import sys

import pygame
import pytest

from game.errors import AtBayError
from game.ui.shell import crash, loop
from game.ui.shell.scene import Scene
from game.ui.shell.sound import Sound
from tests.ui.driver import Driver


def atbay(*arguments, **changes):
    environment = {name: value for name, value in (os.environ | changes).items() if value is not None}
    command = [sys.executable, "-m", "game", *arguments]
    return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)


@pytest.fixture(autouse=True)
def one_silent_window(monkeypatch):
    Driver.close_all()
    monkeypatch.setattr(Sound, "start", lambda sound: None)


class Working(Scene):
    def __init__(self, app, each_frame, objects=False):
        super().__init__(app)
        self.each_frame, self.objects, self.log = each_frame, objects, []

    def update(self, dt):
        self.each_frame()

    def closing(self):
        self.log.append("closing")
        return not self.objects

    def rescue(self):
        self.log.append("rescue")
        return "The work is in the chest."


@pytest.mark.skipif(sys.platform != "linux", reason="only there can a process be without a display")
def test_with_no_display_it_names_the_commands_that_need_none():
    none = dict.fromkeys(("DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "PYGAME_HIDE_SUPPORT_PROMPT"))
    done = atbay(SDL_VIDEODRIVER=None, **none)
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.startswith("There is no display") and "check, render, sim" in done.stderr


def test_version():
    assert atbay("--version").stdout.startswith("atbay 0.")


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.parametrize(("objects", "log"), [(False, ["closing"]), (True, ["closing", "rescue"])])
def test_a_signal_closes_the_window_and_keeps_the_work(number, objects, log):
    scenes = []

    def first(app):
        scenes.append(Working(app, lambda: signal.raise_signal(number), objects))
        return scenes[0]

    assert loop.run(first) == 0
    assert scenes[0].log == log


def test_a_scene_may_keep_the_window_open():
    d = Driver(lambda app: Working(app, lambda: None, objects=True))
    d.close_window()
    assert d.app.running
    d.scene.objects = False
    d.close_window()
    assert not d.app.running


def test_an_unexpected_error_keeps_the_work_and_names_its_report(home, capsys):
    def fail():
        pygame.event.post(pygame.Event(pygame.QUIT))
        raise ZeroDivisionError("oops")

    assert loop.run(lambda app: Working(app, fail)) == 1
    (report,) = (home / "reports").iterdir()
    said = capsys.readouterr().err
    assert str(report) in said and "in the chest" in said
    assert "ZeroDivisionError: oops" in report.read_text() and "in fail" in report.read_text()


def test_after_an_error_the_screen_says_so_and_the_game_goes_on(home):
    d = Driver(lambda app: Working(app, lambda: None))
    d.app.push(broken := Working(d.app, lambda: None))
    broken.rescue = lambda: 1 / 0
    crash.recover(d.app, KeyError("oops"))
    d.settle()
    assert d.sees(str(home / "reports")) and d.sees("in the chest") and d.sees("could not be kept")
    d.click("Main menu")
    assert d.sees("Skirmish")


def test_bad_input_is_a_dialog_and_never_a_trap():
    def refuse():
        raise AtBayError("level.toml: line 3: no such tile")

    d = Driver(lambda app: Working(app, refuse))
    assert d.sees("line 3: no such tile")
    d.press("enter")
    d.press("escape")
    assert d.sees("Skirmish")


def test_a_second_signal_breaks_into_a_frame_that_will_not_end(monkeypatch, capsys):
    monkeypatch.setattr(loop, "FORCE_QUIT_SECONDS", 0)

    def stuck():
        while True:
            signal.raise_signal(signal.SIGINT)

    assert loop.run(lambda app: Working(app, stuck)) == 130
    assert "in the chest" in capsys.readouterr().err


def test_a_save_that_fails_on_closing_asks_once_and_lets_the_player_go():
    def full():
        raise AtBayError("the disk is full")

    d = Driver(lambda app: Working(app, lambda: None))
    d.scene.closing = full
    d.close_window()
    d.close_window()
    assert d.app.running and d.sees("the disk is full") and len(d.app.scenes) == 3
    d.click("Quit anyway")
    assert not d.app.running
