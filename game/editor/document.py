"""The open level, with its undo history, its file and its autosave."""

import os
import tempfile
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from game.editor import autosave
from game.editor.autosave import Autosave
from game.editor.history import History
from game.editor.new_levels import BLANK, default_design
from game.errors import AtBayError
from game.files import levels, storage
from game.files.tracked import TrackedFile
from game.rules.level import Level

Stamp = tuple[int, int, int] | None
"""A file's modification time, size and inode, used to detect changes. None if there is no file."""


class Document:
    def __init__(self, level: Level, path: Path | None = None, draft: levels.Draft | None = None) -> None:
        self.history = History(_with_map(level))
        self.path = path
        self.draft = draft  # the source text; a save patches it, so that its comments stay
        self._clean: Level | None = level  # the level as last saved or opened; None if there is no such copy
        self._stamp: Stamp = None
        self._outside_stamp: Stamp = None  # of the outside change that was last reported
        self._file_missing = False  # its file has been removed, perhaps only for a moment
        self._autosave: TrackedFile | None = None
        self._autosaved: Level | None = None
        self._texts: dict[int, tuple[Level, levels.Draft | None]] = {}  # by id: each level of the history at a save

    @classmethod
    def unsaved(cls, level: Level) -> "Document":
        """Work that is in no level file yet, such as an imported map."""
        document = cls(level)
        document._clean = None
        return document

    @classmethod
    def open(cls, path: Path) -> "Document":
        """A shipped level opens as a copy, with no file of its own yet."""
        path = Path(os.path.abspath(path))
        stamp, draft = _stamp(path), levels.draft(path)
        document = cls(draft.level, None if levels.is_shipped(path) else path, draft)
        document._stamp = stamp
        return document

    @classmethod
    def open_or_start(cls, path: Path | None) -> "Document":
        """With no path, or one that has no file yet, a new level on the default template."""
        if path and os.path.lexists(path):
            return cls.open(path)
        return cls(default_design().level(), path and Path(os.path.abspath(path)))

    @classmethod
    def recover(cls, found: autosave.AutosaveEntry) -> "Document":
        """Reopen an autosave. If the level's file has changed since, `outside_change` will report it."""
        work, draft = found.work, None
        with suppress(AtBayError):
            draft = levels.parse(work.text, work.file) if work.text else None
        document = cls(work.level, Path(work.file) if work.file else None, draft)
        document._clean, document._autosave, document._autosaved = None, found.file, work.level
        with suppress(AtBayError):
            if work.earlier_text:
                document._texts[id(document.level)] = document.level, levels.parse(work.earlier_text, work.file)
        return document

    @property
    def level(self) -> Level:
        return self.history.level

    @property
    def title(self) -> str:
        source = self.path or (Path(self.draft.file) if self.draft else None)
        return (levels.title(self.level, source) if source else self.level.name) or "Untitled"

    @property
    def dirty(self) -> bool:
        return self._file_missing or (self.level is not self._clean and self.level != self._clean)

    @property
    def on_disk(self) -> bool:
        return self.path is not None and self._stamp is not None

    def save(self, path: Path) -> None:
        path = Path(os.path.abspath(path))
        if levels.is_shipped(path):
            raise AtBayError(f"{path}: this folder holds the game's own levels; save your copy somewhere else")
        base = self._base()
        self.draft = levels.save(path, self.level, base)
        steps = [step.level for step in (*self.history.done, *self.history.undone)]
        self._texts = {id(level): self._texts.get(id(level), (level, base)) for level in steps}
        self._texts[id(self.level)] = self.level, self.draft
        self.path, self._clean, self._stamp, self._file_missing = path, self.level, _stamp(path), False
        self.history.end_group()
        self.drop_autosave()

    def _base(self) -> levels.Draft | None:
        """The text that the level descends from. After an Undo past a save, it still has what that save removed."""
        lineage = (self.level, *(step.level for step in reversed(self.history.done)))
        return next((self._texts[id(level)][1] for level in lineage if id(level) in self._texts), self.draft)

    def outside_change(self) -> levels.Draft | None:
        """The file, if another program changed it, until `reload` or `keep_edits`. Raises if it is unreadable."""
        if self.path is None or (stamp := _stamp(self.path)) == self._stamp:
            return None
        if stamp is None:
            self._stamp, self._file_missing = None, True
            return None
        self._file_missing = False
        theirs = levels.draft(self.path)
        if self.draft and theirs.text == self.draft.text:
            self._stamp, self._clean = stamp, self._clean or theirs.level
            return None
        self._outside_stamp = stamp
        return theirs

    def reload(self, theirs: levels.Draft) -> None:
        """Load the changed file, as a step that can be undone."""
        self.history.change(_with_map(theirs.level), "Reload")
        self.keep_edits(theirs)

    def keep_edits(self, theirs: levels.Draft) -> None:
        """Accept the changed file as the base for the next save, which so keeps its comments."""
        self.draft, self._clean, self._stamp = theirs, theirs.level, self._outside_stamp
        self._texts.clear()

    def autosave(self) -> Path | None:
        """Bring the autosave up to date. There is one only while there is unsaved work."""
        if not self.dirty:
            self.drop_autosave()
            return None
        if self._autosave is None or self._autosave.changed:  # another window has recovered or discarded it
            self._autosave, self._autosaved = TrackedFile(autosave.new_path(self.title)), None
        if self._autosaved is not self.level:
            base = self._base()
            work = Autosave(self.level, str(self.path or ""), self.draft.text if self.draft else "")
            if base and base.text != work.text:
                work = replace(work, earlier_text=base.text)
            with self._autosave.writing() as path:
                autosave.FORMAT.write(path, work)
            self._autosaved = self.level
        return self._autosave.path

    def can_recover(self, work: Autosave, any_level: bool) -> bool:
        """Whether an autosave belongs to this level. A copy of a shipped level is recognised by its text."""
        if self.path or not self.draft:
            return any_level or work.file == str(self.path)
        return not work.file and work.text == self.draft.text

    def rescue(self) -> str | None:
        """After a crash: autosave, or else write to a temporary folder. Returns a message that says where."""
        try:
            path = self.autosave()
        except AtBayError as error:
            try:
                path = storage.free_path(Path(tempfile.mkdtemp(prefix="atbay-")), self.title, levels.SUFFIX)
            except OSError:
                raise error from None
            storage.write_atomic(path, levels.text_of(self.level, self._base()))
            return f"Your unsaved level is kept in {path}: move it somewhere safe. The autosave failed: {error}"
        return f"Your unsaved level is kept in {path}, and the editor will offer it next time." if path else None

    def drop_autosave(self) -> None:
        if self._autosave:
            with suppress(AtBayError):
                self._autosave.remove()
        self._autosave = self._autosaved = None


def _stamp(path: Path) -> Stamp:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


def _with_map(level: Level) -> Level:
    return level if level.map and level.map[0] else replace(level, map=BLANK)
