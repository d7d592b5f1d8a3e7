import pytest

from game.files import levels, storage
from game.files.levels import LevelError, finding
from tests.files.levels.samples import TYPED


def test_levels_are_found_by_any_spelling_of_their_name(tmp_path, monkeypatch):
    monkeypatch.setattr(finding, "LEVELS", tmp_path)
    paths = [tmp_path / "wood.toml", tmp_path / "campaign/03-old-mill.toml", storage.folder("levels") / "mine.toml"]
    for path, text in zip(paths, ("not toml", "", TYPED), strict=True):
        storage.write_atomic(path, text)
    for path, names in zip(
        paths, (["WOOD", "wood.toml"], ["The Old Mill", "campaign/old_mill"], ["mine", "salt gate"]), strict=True
    ):
        assert [levels.find(name) for name in names] == [path, path]
    with pytest.raises(LevelError, match="the nearest is 'wood'"):
        levels.find("wod")


def test_every_shipped_level_loads_by_its_name():
    paths = [path for group in ("", "arenas", "campaign", "lessons") for path in levels.shipped(group)]
    assert len(paths) >= 6
    for path in paths:
        assert levels.load(path.stem if path in levels.shipped() else f"{path.parent.name}/{path.stem}").fighters
