"""Fonts: ours first, then the system's for any character that ours lack."""

import re
import unicodedata
import warnings
from functools import cache, lru_cache
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path

import pygame

_SYSTEM = (
    "dejavusans", "notosans", "segoeui", "arialunicodems", "notosanscjksc", "notosanscjkjp", "droidsansfallback",
    "microsoftyahei", "malgungothic", "yugothic", "pingfangsc", "hiraginosansgb", "applesdgothicneo",
    "wenquanyimicrohei", "notosansarabic", "notosanshebrew", "notosansdevanagari", "notosansthai", "nirmalaui",
    "leelawadeeui", "geezapro", "segoeuisymbol", "applesymbols", "notosanssymbols", "notosanssymbols2", "symbola",
    "freesans", "freeserif", "unifont",
    "arialunicode", "pingfang", "arialhb", "thonburi", "kohinoor",  # on a Mac pygame names a font after its file
)  # fmt: skip
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]")
_SCRIPTS = {"ARABIC": "Arab", "HEBREW": "Hebr", "DEVANAGARI": "Deva", "THAI": "Thai", "BENGALI": "Beng"}


def _packaged(package: str, name: str) -> str:
    spec = find_spec(package)
    assert spec and spec.origin
    return str(Path(spec.origin).parent / "files" / name)


REGULAR = _packaged("font_source_sans_pro", "SourceSansPro-Regular.ttf")
BOLD = _packaged("font_source_sans_pro", "SourceSansPro-Semibold.ttf")
TITLE = _packaged("fontpkg_cinzel", "Cinzel[wght].ttf")


def printable(text: str) -> str:
    """Replace control characters, except the line break, with spaces."""
    return _UNPRINTABLE.sub(" ", text)


@lru_cache(maxsize=64)
def font(path: str, pixels: int, script: str = "") -> pygame.Font:
    pygame.font.init()
    loaded = pygame.Font(path, max(pixels, 4))
    if script:
        loaded.set_script(script)
        if script in ("Arab", "Hebr"):
            loaded.set_direction(pygame.DIRECTION_RTL)
    return loaded


def width(text: str, path: str, pixels: int) -> int:
    return sum(face.size(part)[0] for part, face in _parts(text, path, pixels))


def render(text: str, path: str, pixels: int, colour: pygame.typing.ColorLike) -> list[tuple[pygame.Surface, int]]:
    """The pieces of a printable line from left to right, each with the height of its top above the baseline."""
    return [
        (face.render(part, True, colour), face.get_ascent())
        for part, face in _parts(text, path, pixels)
        if face.size(part)[0] > 0
    ]


def _parts(text: str, path: str, pixels: int) -> list[tuple[str, pygame.Font]]:
    if text.isascii():
        return [(text, font(path, pixels))]
    faces: list[tuple[str, str]] = []
    for letter in text:
        follows = faces and faces[-1][0] != path and (letter == " " or unicodedata.category(letter) in ("Mn", "Cf"))
        faces.append(faces[-1] if follows else _face(letter, path))
    return [
        ("".join(letter for _, letter in letters), font(face, pixels, script))
        for (face, script), letters in groupby(zip(faces, text, strict=True), key=lambda pair: pair[0])
    ]


@lru_cache(maxsize=4096)
def _face(letter: str, path: str) -> tuple[str, str]:
    if letter.isascii() or _has_glyph(path, letter):
        return path, ""
    if path == TITLE:
        return _face(letter, REGULAR)
    script = _SCRIPTS.get(unicodedata.name(letter, "").partition(" ")[0], "")
    return next(((other, script) for other in _system_fonts() if _has_glyph(other, letter)), (path, ""))


def _has_glyph(path: str, letter: str) -> bool:
    """A font draws the same box for every character that it lacks."""
    return _glyph_pixels(path, letter) != _glyph_pixels(path, "\U0010fffd")


def _glyph_pixels(path: str, letter: str) -> bytes:
    try:
        return pygame.image.tobytes(font(path, 16).render(letter, True, "white"), "RGBA")
    except (pygame.error, OSError):  # a character of no width, or a font that will not load
        return b""


@cache
def _system_fonts() -> tuple[str, ...]:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        installed = set(pygame.font.get_fonts())
        return tuple(path for name in _SYSTEM if name in installed and (path := pygame.font.match_font(name)))
