"""The licences that the build script gathers for a download."""

import runpy
from importlib.metadata import distribution
from pathlib import Path

import esper
import font_source_sans_pro
import fontpkg_cinzel


def test_each_packed_thing_gets_its_licence_or_is_named_as_lacking_one(tmp_path, monkeypatch):
    monkeypatch.setattr("importlib.metadata.distribution", lambda _: distribution("pytest"))  # for PyInstaller
    write = runpy.run_path(str(Path(__file__).parents[1] / ".ci" / "notices.py"))["write"]
    for path in (tmp_path / "downloads/uharfbuzz/harfbuzz/COPYING", tmp_path / "by-hand/given.txt"):
        path.parent.mkdir(parents=True)
        path.write_text(f"terms in {path.name}", encoding="utf-8")
    monkeypatch.setenv("PATH", "")  # so that no system's package manager is asked
    contents = {module.__name__: module.__file__ for module in (esper, font_source_sans_pro, fontpkg_cinzel)}
    contents |= {name: str(tmp_path / name) for name in ("libgiven-1f2e.so.3", "Stray.dll")}
    folder = tmp_path / "licences"

    assert write(folder, contents, tmp_path / "downloads", tmp_path / "by-hand") == ["stray"]
    expected = {
        "esper-*": b"MIT",
        "font*source*": b"Open Font License",
        "font*cinzel*": b"Open Font License",
        "Python-*": b"Python Software Foundation",
        "given": b"terms in given.txt",
        "harfbuzz": b"terms in COPYING",
    }
    for name, words in expected.items():
        assert any(words in file.read_bytes() for file in folder.glob(f"{name}/*")), name
