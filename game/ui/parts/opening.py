"""Opens a save or a replay. A long battle takes seconds to read, so a worker reads it while the window stays live."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from game.errors import AtBayError
from game.files import replays, saves
from game.files.records import ReadRecord, already_read
from game.ui.parts.dialogs import card
from game.ui.shell.app import App
from game.ui.shell.scene import Scene
from game.ui.widgets import Ui, centred, cut_bottom, cut_right, theme

_LONG = 200_000  # bytes, which take about a tenth of a second
OnError = Callable[[AtBayError], object]


def is_long(path: Path) -> bool:
    with suppress(OSError):
        return os.path.getsize(path) > _LONG
    return False


def open_record(app: App, path: Path, then: Callable[[], object], on_error: OnError | None = None) -> None:
    """Call `then`, which reads that file, as soon as doing so is quick. Without `on_error`, an error is raised."""

    def attempt(step: Callable[[], object]) -> None:
        try:
            step()
        except AtBayError as error:
            if on_error is None:
                raise
            on_error(error)

    if is_long(path):
        app.push(Opening(app, path, then, attempt))
    else:
        attempt(then)


def _read(path: Path) -> ReadRecord:
    return saves.read_ahead(path) if path.name.endswith(saves.SUFFIX) else replays.read_ahead(path)


class Opening(Scene):
    overlay = True

    def __init__(
        self, app: App, path: Path, then: Callable[[], object], attempt: Callable[[Callable[[], object]], None]
    ) -> None:
        super().__init__(app)
        self._job = app.workers.submit("opening", _read, path, urgent=True)
        self._then, self._attempt = then, attempt

    def leave(self) -> None:
        self._job.drop()

    def update(self, dt: float) -> None:
        if self._job.done:
            self.app.pop()
            self._attempt(self._open)

    def draw(self, ui: Ui) -> None:
        inside = card(ui, centred(ui.rect, 460, 190), "Opening…")
        if ui.button(cut_right(cut_bottom(inside, 44, 8), 130), "Cancel", autofocus=True):
            self.back()
        ui.label(inside, "This is a long battle, and takes a moment to read.", colour=theme.MUTED, terms=False)
        ui.animate()

    def _open(self) -> None:
        with already_read(self._job.result()):
            self._then()
