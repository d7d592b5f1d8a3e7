"""Build dist/at-bay-SYSTEM, a folder that runs with no Python, and its archive: `uv run --group build .ci/build.py`."""

import json
import os
import platform
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import notices
import PyInstaller.__main__

ROOT = Path(__file__).resolve().parents[1]
SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
NAME = f"at-bay-{SYSTEM}-{platform.machine().lower()}"
FOLDER, WORK = ROOT / "dist" / NAME, ROOT / "build" / SYSTEM
TRIALS = (
    ["--version"],
    ["odds", "dagger", "halberd"],
    ["sim", "postern", "--battles", "40", "--jobs", "2", "--html", "report.html"],
    ["render", "postern", "--out", "map.png"],
)
"""Between them they need the metadata, numpy, worker processes, the levels, the art and the fonts."""


def freeze() -> dict[str, str]:
    """Run PyInstaller. Returns the file that each packed module or library came from, by its name in the folder."""
    options = ["--noconfirm", "--log-level=WARN", f"--distpath={FOLDER.parent}", f"--workpath={WORK}"]
    PyInstaller.__main__.run([str(ROOT / ".ci" / "atbay.spec"), *options, "--", NAME])
    return json.loads((WORK / "atbay" / "contents.json").read_text(encoding="utf-8"))


def try_out() -> None:
    with tempfile.TemporaryDirectory() as home:
        for arguments in TRIALS:
            command, environment = [FOLDER / "atbay", *arguments], os.environ | {"ATBAY_HOME": home}
            subprocess.run(command, cwd=home, env=environment, stdout=subprocess.DEVNULL, check=True)


def main() -> None:
    contents = freeze()
    by_hand = ROOT / "build" / "notices"
    missing = notices.write(FOLDER / "licences", contents, ROOT / "build" / "sources", by_hand)
    try_out()
    if missing:
        places = "\n".join(f"  {by_hand / name}.txt" for name in missing)
        sys.exit(f"{FOLDER} runs, but lacks some licences. Save each under its name here, and build again:\n{places}")
    kind = "zip" if SYSTEM == "windows" else "gztar"  # a zip would lose the links between libraries
    archive = Path(shutil.make_archive(str(FOLDER), kind, FOLDER.parent, NAME))
    print(f"{FOLDER}\n{archive} ({archive.stat().st_size / 1e6:.0f} MB)")


if __name__ == "__main__":
    main()
