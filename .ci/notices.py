"""The licence of everything that a built folder holds, each copied from its owner's own release."""

import json
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import tomllib
from collections.abc import Iterator, Mapping
from importlib.metadata import Distribution, distribution, distributions, version
from pathlib import Path

LICENCE_FILE = re.compile(r"(licen[cs]e|copying|notice|authors|lgpl|ofl)(?!.*\.py[ci]?$)", re.IGNORECASE)

# pygame-ce's wheel carries native libraries, but not their licences. Its source release has most, by these names.
PYGAME_LIBRARIES = {
    "sdl2": "sdl2", "sdl2_image": "sdl2_image", "sdl2_mixer": "sdl2_mixer", "flac": "FLAC", "fluidsynth": "fluidsynth",
    "freetype": "freetype", "jpeg": "jpeg", "modplug": "modplug", "mpg123": "mpg123", "ogg": "ogg-vorbis",
    "vorbis": "ogg-vorbis", "vorbisenc": "ogg-vorbis", "vorbisfile": "ogg-vorbis", "opus": "opus",
    "opusfile": "opusfile", "png16": "png", "portmidi": "portmidi", "tiff": "tiff", "webp": "webp",
    "webpdemux": "webp", "sharpyuv": "webp", "z": "zlib",
    "sdl2_ttf": "sdl2",  # the same author and terms
}  # fmt: skip
# The makers of two more publish a Python package: its name, and the licence's place in its source release.
HARFBUZZ, BROTLI = ("uharfbuzz", "harfbuzz/COPYING"), ("brotli", "LICENSE")
OTHER_RELEASES = {"harfbuzz": HARFBUZZ, "brotlicommon": BROTLI, "brotlidec": BROTLI}
# For the rest, Debian's copyright files serve.
DEBIAN_PACKAGES = {"sndfile": "libsndfile1", "wavpack": "libwavpack1", "xmp": "libxmp4"}

PREFACE = """At Bay is built with the software and fonts listed here. Each has its licence in the folder of its name.

pygame-ce and some of its libraries are under the GNU LGPL, whose text is in pygame-ce's folder. They are unchanged, and
their native libraries are separate files in _internal, which you may replace. pygame-ce's source is at
https://github.com/pygame-community/pygame-ce, and its build scripts say where the source of each library is.
Portions of this software are copyright The FreeType Project (https://freetype.org). It is based in part on the work of
the Independent JPEG Group.
"""


def write(folder: Path, contents: Mapping[str, str], downloads: Path, by_hand: Path) -> list[str]:
    """Fill the folder, and return the names of whatever has no licence, not even as NAME.txt in `by_hand`."""
    found = dict(_licences(contents, downloads))
    for name in found:
        found[name] = found[name] or [file for file in [by_hand / f"{name}.txt"] if file.is_file()]
    for name, files in found.items():
        (folder / name).mkdir(parents=True, exist_ok=True)
        for file in files:
            namesakes = [other for other in files if other.name == file.name]
            suffix = f".{namesakes.index(file) + 1}" if len(namesakes) > 1 else ""
            shutil.copyfile(file, folder / name / f"{file.stem}{suffix}{file.suffix}")
    (folder / "README.txt").write_text("\n".join([PREFACE, *sorted(found, key=str.lower), ""]), encoding="utf-8")
    return sorted(name for name, files in found.items() if not files)


def library_name(file: str) -> str:
    """`libSDL2_ttf-2-e69aa315.0.so.0` is `sdl2_ttf`."""
    return re.split(r"[-.]", Path(file).name.lower().removeprefix("lib"))[0]


def _licences(contents: Mapping[str, str], downloads: Path) -> Iterator[tuple[str, list[Path]]]:
    owners = {Path(file.locate()): package for package in distributions() for file in package.files or ()}
    packages = {"pyinstaller": distribution("pyinstaller")}  # its launcher is the program that the player starts
    for name, source in contents.items():
        owner = owners.get(Path(source))
        native = re.search(r"\.(dll|dylib|so(\.\d+)*)$", name, re.IGNORECASE) and ".cpython-" not in name
        if owner:
            packages[owner.name] = owner
        if native and owner and owner.name == "pygame-ce":
            yield library_name(name), _of_pygame_library(library_name(name), downloads)
        elif native and not owner and Path(source).is_absolute():  # a relative source is a link within the folder
            yield _of_system_library(Path(source))
    packages.pop("atbay", None)
    for package in packages.values():
        files = _of_package(package)
        if package.name == "pygame-ce":  # with those of the code that is compiled into it
            files += sorted((_pygame_source(downloads) / "docs" / "licenses").iterdir())
        yield f"{package.name}-{package.version}", files
    yield "harfbuzz", _of_pygame_library("harfbuzz", downloads)  # on Windows it is inside SDL2_ttf
    yield f"Python-{platform.python_version()}", _of_python()


def _of_package(package: Distribution) -> list[Path]:
    return [Path(file.locate()) for file in package.files or () if LICENCE_FILE.match(file.name)]


def _of_python() -> list[Path]:
    return [file for place in (sys.base_prefix, sysconfig.get_path("stdlib")) for file in Path(place).glob("LICENSE*")]


def _of_pygame_library(name: str, downloads: Path) -> list[Path]:
    if name in PYGAME_LIBRARIES:
        return [_pygame_source(downloads) / "docs" / "licenses" / f"LICENSE.{PYGAME_LIBRARIES[name]}.txt"]
    if name in OTHER_RELEASES:
        package, licence = OTHER_RELEASES[name]
        return [_source_release(package, downloads) / licence]
    if name in DEBIAN_PACKAGES and shutil.which("dpkg-deb"):
        return [_debian_copyright(DEBIAN_PACKAGES[name], downloads)]
    return []


def _of_system_library(path: Path) -> tuple[str, list[Path]]:
    """One that Python needs. It came from conda, with Python itself, or from Debian."""
    prefix = Path(sys.base_prefix)
    if path.is_relative_to(prefix):
        for record in prefix.glob("conda-meta/*.json"):
            package = json.loads(record.read_text(encoding="utf-8"))
            if path in (prefix / file for file in package["files"]):
                licences = Path(package["extracted_package_dir"], "info", "licenses")
                return package["name"], [file for file in licences.rglob("*") if file.is_file()]
        return f"Python-{platform.python_version()}", _of_python()
    if shutil.which("dpkg"):
        search = subprocess.run(["dpkg", "--search", f"*/{path.resolve().name}"], capture_output=True, text=True)
        if name := search.stdout.partition(":")[0]:
            return name, list(Path("/usr/share/doc", name).glob("copyright"))
    return library_name(path.name), []


def _pygame_source(downloads: Path) -> Path:
    return _source_release(f"pygame-ce=={version('pygame-ce')}", downloads)


def _source_release(requirement: str, downloads: Path) -> Path:
    """A package's unpacked source, fetched once. uv unpacks it into its cache when asked to resolve it by address."""
    folder = downloads / requirement.replace("==", "-")
    if not folder.is_dir():
        resolve = ["uv", "pip", "compile", "-", "--quiet", "--no-deps"]
        lock = subprocess.check_output([*resolve, "--format=pylock.toml"], input=requirement, text=True)
        (package,) = tomllib.loads(lock)["packages"]
        with tempfile.TemporaryDirectory() as cache:
            by_address = f"{package['name']} @ {package['sdist']['url']}"
            subprocess.check_output([*resolve, f"--cache-dir={cache}"], input=by_address, text=True)
            shutil.copytree(next(Path(cache).glob("sdists-*/**/src/PKG-INFO")).parent, folder)
    return folder


def _debian_copyright(package: str, downloads: Path) -> Path:
    folder = downloads / package
    if not folder.is_dir():
        downloads.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory() as temporary:
            subprocess.run(["apt-get", "download", "-qq", package], cwd=temporary, check=True)
            subprocess.run(["dpkg-deb", "--extract", *Path(temporary).glob("*.deb"), folder], check=True)
    return folder / "usr" / "share" / "doc" / package / "copyright"
