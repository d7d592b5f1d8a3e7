"""After an unexpected error: keep the player's work, write a report, and say where both are."""

import platform
import sys
import time
import traceback
from collections.abc import Callable
from importlib.metadata import version

import pygame

from game.errors import AtBayError
from game.files import storage
from game.ui.parts.dialogs import Dialog
from game.ui.shell import routes
from game.ui.shell.app import App


class CrashScene(Dialog):
    def __init__(self, app: App, text: str) -> None:
        answers = [("Main menu", lambda: app.start_over(routes.main_menu(app))), ("Quit", app.quit)]
        super().__init__(app, "Something went wrong", text, answers)

    def back(self) -> None:
        self.answer(self.answers[0][1])

    def answer(self, then: Callable[[], object] | None) -> None:
        if then:
            then()


def rescue(app: App) -> tuple[list[str], list[BaseException]]:
    """Have every scene save its work. Returns their messages, and the errors of those that could not."""
    messages: list[str] = []
    failures: list[BaseException] = []
    for scene in app.scenes[::-1]:
        try:
            messages.append(scene.rescue() or "")
        except Exception as failure:
            messages.append(f"Some work could not be kept: {failure}")
            failures.append(failure)
    return [sentence for sentence in dict.fromkeys(messages) if sentence], failures


def recover(app: App, error: Exception) -> None:
    screens = " > ".join(type(scene).__name__ for scene in app.scenes)
    kept, failures = rescue(app)
    report = "\n".join(
        [
            f"At Bay {version('atbay')}, Python {platform.python_version()}, pygame-ce {pygame.version.ver}",
            platform.platform(),
            f"Screens: {screens}",
            *kept,
            *("\n" + "".join(traceback.format_exception(one)) for one in (error, *failures)),
        ]
    )
    try:
        path = storage.free_path(storage.folder("reports"), time.strftime("error-%Y-%m-%d-%H%M%S"), ".txt")
        storage.write_atomic(path, report.encode(errors="backslashreplace"))
        where = f"A report is in {path}"
    except AtBayError as failure:
        print(report, file=sys.stderr)
        where = f"The report could not be written ({failure}), so it went to the terminal."
    lines = [f"At Bay met an unexpected error ({type(error).__name__}: {str(error)[:200]}).", *kept, where]
    print("\n".join(lines), file=sys.stderr)
    app.start_over(CrashScene(app, "\n\n".join(lines)))
