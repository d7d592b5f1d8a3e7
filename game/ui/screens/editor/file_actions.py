"""New, open, save, recover and reload, with the dialogs that guard against losing work."""

import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from game.design.templates import Design
from game.editor import autosave
from game.editor.document import Document
from game.errors import AtBayError
from game.files import levels, storage
from game.files.importing.formats import SUFFIXES, AlreadyALevel, Source
from game.rules.level import Level
from game.text.numbers import plural
from game.ui.parts.file_browser import FileBrowser
from game.ui.screens.editor.import_dialog import ImportDialog
from game.ui.screens.editor.new_level_dialog import NewLevelDialog
from game.ui.shell.app import App

WATCH_EVERY, AUTOSAVE_EVERY = 0.5, 2.0  # seconds
Callback = Callable[[], object]


class FileActions:
    def __init__(self, app: App, document: Document, on_load: Callable[[Document, Design | None], object]) -> None:
        self.app, self.document, self._on_load = app, document, on_load
        self._watch_in, self._autosave_in = WATCH_EVERY, 0.0
        self._reported: dict[str, str] = {}

    def update(self, dt: float) -> None:
        self._watch_in, self._autosave_in = self._watch_in - dt, self._autosave_in - dt
        if self._autosave_in <= 0:
            self._autosave_in = AUTOSAVE_EVERY
            self.try_autosave()
        if self._watch_in <= 0:
            self._watch_in = WATCH_EVERY
            self._attempt("The file has changed, but cannot be read.", self._watch)

    def try_autosave(self) -> None:
        self._attempt("Your unsaved work could not be autosaved.", self.document.autosave)

    def _attempt(self, failure: str, task: Callback) -> None:
        """Run a periodic task. A failure is reported once, however often it repeats."""
        try:
            task()
            self._reported.pop(failure, None)
        except AtBayError as error:
            if self._reported.get(failure) != str(error):
                self._reported[failure] = str(error)
                self.app.toast(f"{failure} {error}", bad=True)

    def _watch(self) -> None:
        document = self.document
        if (theirs := document.outside_change()) is None:
            return
        name, same = Path(theirs.file).name, document.draft and document.draft.level == theirs.level
        if not document.dirty:
            document.reload(theirs)
            self.app.toast(f"{name} was changed in another editor, and has been reloaded.")
            return
        document.keep_edits(theirs)
        if document.dirty and not same:  # a change to the comments alone is no conflict
            text = f"{name} was changed in another editor, and you have unsaved edits here. Undo takes a reload back."
            answers = [("Reload it", lambda: document.reload(theirs)), ("Keep my edits", None)]
            self.app.ask("The file has changed", text, answers)

    def confirm_unsaved(self, then: Callback) -> None:
        """Call `then`, first asking whether to save if there are unsaved changes."""

        def discard() -> None:
            self.document.drop_autosave()
            then()

        if self.document.dirty:
            self.try_autosave()
            text = f"{self.document.title[:120]} has changes that are not saved."
            answers = [("Save", lambda: self.save(then)), ("Discard", discard), ("Cancel", None)]
            self.app.ask("Save your changes?", text, answers)
        else:
            discard()

    def new(self) -> None:
        # A path from the command line that has not been written yet is kept for the new level.
        path = None if self.document.on_disk or self.document.draft else self.document.path

        def start(level: Level, design: Design | None) -> None:
            self.confirm_unsaved(lambda: self._load(Document(level, None if self.document.on_disk else path), design))

        self.app.push(NewLevelDialog(self.app, start))

    def open(self) -> None:
        folder = self._folder() if self.document.path or levels.own() else levels.shipped()[0].parent
        self.app.push(
            FileBrowser(self.app, "Open a level", folder, self.open_file, suffixes=(levels.SUFFIX, *SUFFIXES))
        )

    def open_file(self, path: Path) -> None:
        """A level, or a map from another tool."""
        if path.suffix.lower() != levels.SUFFIX:
            with suppress(AlreadyALevel):
                self._import(Source.of_file(path))
                return
        Document.open(path)  # so that a bad file is refused before anything is asked or discarded
        self.confirm_unsaved(lambda: self._open(path))

    def import_text(self, text: str) -> None:
        self._import(Source.of_text(text))

    def _import(self, source: Source) -> None:
        def start(level: Level) -> None:
            self.confirm_unsaved(lambda: self._load(Document.unsaved(level)))

        self.app.push(ImportDialog(self.app, source, start))

    def _open(self, path: Path) -> None:
        self._load(Document.open(path))
        self.offer_recovery(any_level=False)

    def _load(self, document: Document, design: Design | None = None) -> None:
        self.document = document
        self._on_load(document, design)

    def _folder(self) -> Path:
        return self.document.path.parent if self.document.path else storage.folder("levels")

    def save(self, then: Callback | None = None) -> None:
        document, path = self.document, self.document.path
        if path is None:
            self.save_as(then)
            return
        try:
            theirs, changed = (found := document.outside_change()), found is not None
        except AtBayError:
            theirs, changed = None, True
        if not changed:
            self._write(path, then)
            return

        def overwrite() -> None:
            if theirs:
                document.keep_edits(theirs)
            self._write(path, then)

        text = f"{path.name} was changed in another editor. Saving over it loses those changes."
        answers = [("Save as…", lambda: self.save_as(then)), ("Save over it", overwrite), ("Cancel", None)]
        self.app.ask("The file has changed", text, answers)

    def save_as(self, then: Callback | None = None) -> None:
        folder, path = self._folder(), self.document.path
        name = storage.free_path(folder, path.stem if path else self.document.title, levels.SUFFIX).name
        self.app.push(FileBrowser(self.app, "Save the level", folder, lambda chosen: self._write(chosen, then), name))

    def _write(self, path: Path, then: Callback | None) -> None:
        self.document.save(path)
        faults = len(self.document.draft.faults) if self.document.draft else 0
        if faults:
            self.app.toast(f"Saved {path.name} as a draft, with {plural(faults, 'fault')}")
        elif path in levels.own():
            self.app.toast(f"Saved {path.name}. It is listed under Skirmish.")
        else:
            self.app.toast(f"Saved {path.name}")
        if then:
            then()

    def offer_recovery(self, any_level: bool) -> None:
        """Offer the autosaves that a crash left: the open level's, or with `any_level` all of them."""
        document = self.document
        if document.draft and document.draft.encoding_warning:
            self.app.toast(document.draft.encoding_warning, bad=True)
        if document.path is None and document.draft:
            self.app.toast("This is a copy of one of the game's levels. It will be saved among your own.")

        def on_error(error: AtBayError) -> None:
            self.app.toast(f"Some unsaved work cannot be offered. {error}", bad=True)

        self._offer([found for found in autosave.listing(on_error) if document.can_recover(found.work, any_level)])

    def _offer(self, left: list[autosave.AutosaveEntry]) -> None:
        if not left:
            return
        found, rest = left[0], left[1:]
        name = found.work.level.name[:120] or Path(found.work.file).name or "an untitled level"
        when = time.strftime("%d %B, %H:%M", time.localtime(found.modified))

        def discard() -> None:
            found.file.remove()
            self._offer(rest)

        answers = [
            ("Recover it", lambda: self._load(Document.recover(found))),
            ("Discard it", discard),
            ("Not now", lambda: self._offer(rest)),
        ]
        level = found.work.level
        size = f"{level.board.width} × {level.board.height} tiles, {len(level.fighters)} fighters"
        self.app.ask("Recover unsaved work?", f"Changes to {name} were never saved.\n{when} · {size}", answers)
