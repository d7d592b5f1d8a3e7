"""The open level's text through saves, undo and autosaves."""

from game.editor import autosave, fighter_edits
from game.editor.document import Document
from game.files import levels
from tests.editor.samples import PASSAGE


def test_an_autosave_after_an_undo_past_a_save_keeps_the_comments(tmp_path):
    typed = levels.text_of(PASSAGE).replace("[[fighters]]", '# the guard\n[[fighters]]\nnotes = "has the key"', 1)
    (path := tmp_path / "passage.toml").write_text(typed, encoding="utf-8")
    document = Document.open(path)
    document.history.change(fighter_edits.remove(document.level, 0), "Remove")
    document.save(path)
    assert "has the key" not in path.read_text(encoding="utf-8")
    document.history.undo()
    document.autosave()
    recovered = Document.recover(*autosave.listing())
    assert recovered.outside_change() is None and recovered.dirty
    recovered.save(path)
    assert path.read_text(encoding="utf-8") == typed
