"""The campaign that docs/own-campaigns.md builds, as files to change, write out and zip."""

import re
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

PAGE = (Path(__file__).parents[3] / "docs/own-campaigns.md").read_text(encoding="utf-8")
FILES = dict(re.findall(r"^`salt-road/(\S+)`\n\n```toml\n(.*?)^```", PAGE, re.DOTALL | re.MULTILINE))
CAMPAIGN, FORD, MILL, TOWER = FILES


def changed(*changes):
    """Each change is a file, a text in it and its replacement. An empty text adds to the end."""
    files = dict(FILES)
    for name, old, new in changes:
        assert old in files[name]
        files[name] = files[name].replace(old, new, 1) if old else files[name] + new
    return files


def write_folder(folder, files=FILES):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def write_zip(path, files=FILES, prefix="", method=ZIP_DEFLATED):
    with ZipFile(path, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(prefix + name, content)
    return path


def contents(campaign):
    """All that a campaign holds but its source, in a form that can be compared."""
    chapters = [vars(chapter) for chapter in campaign.chapters]
    return {key: value for key, value in vars(campaign).items() if key != "source"} | {"chapters": chapters}
