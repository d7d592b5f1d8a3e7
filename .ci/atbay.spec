# What PyInstaller packs. build.py runs this, and passes the folder's name.
import io
import json
import struct
import sys
from importlib.metadata import files
from pathlib import Path

ROOT = Path(SPECPATH).parent
sys.path.insert(0, str(ROOT))

import pygame
from PyInstaller.utils.hooks import collect_data_files, collect_submodules

from game.paths import ASSETS, LEVELS

FONT_PACKAGES = ["font_source_sans_pro", "fontpkg_cinzel"]
METADATA = next(file for file in files("atbay") if file.name == "METADATA")  # for the version

# Libraries import these only if they are there. Each would add weight, and a licence.
UNUSED_MODULES = [
    "_hashlib", "_ssl", "ssl", "curses", "readline", "sqlite3", "tkinter", "pygame.docs", "pygame.examples",
    "pygame.tests", "hypothesis", "mypy", "pkg_resources", "pytest", "scipy", "setuptools", "dask", "distributed",
]
UNUSED_FILES = ("freesansbold.ttf",)  # pygame's default font
if sys.platform == "win32":
    UNUSED_FILES += ("libwavpack", "libxmp")  # decoders that the mixer loads only for such a file
elif sys.platform == "linux":
    UNUSED_FILES += ("libstdc++.so", "libgcc_s.so")  # the player's graphics driver needs his system's own


def windows_icon():
    """An .ico file that holds one PNG."""
    png = io.BytesIO()
    pygame.image.save(pygame.image.load_sized_svg(ASSETS / "icons" / "atbay.svg", (256, 256)), png, "icon.png")
    path = Path(workpath) / "atbay.ico"
    path.write_bytes(struct.pack("<3H4B2H2I", 0, 1, 1, 0, 0, 0, 0, 1, 32, png.tell(), 22) + png.getvalue())
    return str(path)


def used(entries):
    return [entry for entry in entries if not Path(entry[0]).name.startswith(UNUSED_FILES)]


found = Analysis(
    [str(ROOT / "game" / "__main__.py")],
    pathex=[str(ROOT)],
    hiddenimports=[*collect_submodules("game", on_error="raise"), *collect_submodules("rich"), *FONT_PACKAGES],
    datas=[
        (str(ASSETS), "game/_data/assets"),
        (str(LEVELS), "game/_data/levels"),
        (str(METADATA.locate()), METADATA.parent.name),
        *(font for package in FONT_PACKAGES for font in collect_data_files(package, includes=["**/*.ttf"])),
    ],
    excludes=UNUSED_MODULES,
)
modules, binaries = PYZ(found.pure), used(found.binaries)
icon = windows_icon() if sys.platform == "win32" else None
programs = [EXE(modules, found.scripts, exclude_binaries=True, name="atbay", icon=icon)]
if sys.platform == "win32":  # there a program has a console or has none
    programs.append(EXE(modules, found.scripts, exclude_binaries=True, name="At Bay", icon=icon, console=False))
COLLECT(*programs, binaries, used(found.datas), name=sys.argv[1])

contents = {name: source for name, source, _ in [*found.pure, *binaries] if source and source != "-"}
(Path(workpath) / "contents.json").write_text(json.dumps(contents), encoding="utf-8")
