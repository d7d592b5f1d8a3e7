"""From a level file's bytes to its TOML data, however it was saved."""

import codecs
import math
import re
import tomllib
from contextlib import suppress
from typing import Any

from charset_normalizer import from_bytes

from game.files.levels.drafts import MOST_BYTES, FileFault, LevelError
from game.files.levels.toml_index import LimitExceeded, TomlIndex

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_ODD_SPACE = re.compile(
    # Strings and comments, closed or not, are matched so that they are left as they are.
    r'''("""(?>(?:[^"\\]++|\\.|"(?!""))*)"*|"(?>(?:[^"\\\n]++|\\.)*)"?'''
    r"""|'''.*?(?:'{3,5}|\Z)|'[^'\n]*+'?|#[^\n]*+)|[\xa0\u2000-\u200b\u202f\u3000\ufeff]""",
    re.DOTALL,
)
_HINTS = (
    (r"^\s*(<\?xml|<map|\{)", "if this is a map from another tool, turn it into a level with `atbay import`"),
    (r"=\s*[“”‘’„«]", 'use straight quotes (") round text'),
    (r"^\s*[\w -]+:", "write `key = value`, with no colon"),
    (r"=\s*(?i:yes|no|on|off)\s*(#|$)", "write true or false"),
    (r"^[^\"']*[=\[,]\s*0\d", "write a number without a 0 before it"),
    (r"^(//|;)|[\]\"'\d]\s+(//|;)", "a comment starts with #"),
    (r"=\s*'[^']*'\w", "put text that has an apostrophe in double quotes"),
    (r"=\s*\(?\d+\s*,\s*\d+", "write a tile in square brackets, as in at = [8, 3]"),
    (r"=\s*(?!true|false)[^\W\d]", 'put text in quotes, as in side = "red"'),
    (r'=\s*".*\\', "a backslash in double quotes starts an escape: use single quotes"),
    (r"^\s*[#.,~^OT]+\s*$", "the map goes between two lines of '''"),
)


def decode_text(content: bytes, file: str) -> str:
    if b"\0" not in content:  # valid UTF-8 is not ranked, since rare Chinese characters can lose to Windows-1252
        with suppress(UnicodeDecodeError):
            return content.decode("utf-8-sig")
    # A map is mostly punctuation, which the library's defaults take for a wrong encoding. So no reading is refused as
    # noisy, and they are ranked on the whole file, with no guess at its language and no trust in a declared encoding.
    best = from_bytes(
        content.removeprefix(codecs.BOM_UTF8),
        cp_isolation=_ENCODINGS,
        threshold=math.inf,
        steps=1,
        chunk_size=MOST_BYTES,
        language_threshold=math.inf,
        preemptive_behaviour=False,
    ).best()
    if best is None or "\0" in str(best):
        raise fatal_error(file, None, "this is not a text file in UTF-8, UTF-16 or Windows-1252")
    return str(best)


def encoding_warning(content: bytes, text: str) -> str:
    """Empty if `decode_text` read the content as Unicode. Otherwise its code page was a guess."""
    content = content.removeprefix(codecs.BOM_UTF8)
    if text.isascii() or text.encode("cp1252", "replace") != content:
        return ""
    line = content.decode(errors="replace").partition("\ufffd")[0].count("\n") + 1
    return (
        f"The file is not Unicode (see line {line}), so it was read as Windows-1252 and its names may be garbled. "
        "Save it as UTF-8 in the program that wrote it."
    )


def read_toml(text: str, file: str) -> tuple[dict[str, Any], TomlIndex]:
    if len(text) > MOST_BYTES:
        raise fatal_error(file, None, "the file is larger than the limit of 1 MB")
    text = _clean_pasted_text(text)
    try:
        index = TomlIndex(text)
        return tomllib.loads(index.text), index
    except LimitExceeded as limit:
        raise fatal_error(file, *limit.args) from None
    except (ValueError, RecursionError) as error:
        raise _syntax_error(file, text, str(error)) from None


def _clean_pasted_text(text: str) -> str:
    """Remove the code fences and odd spaces that pasting adds, and unify line ends. Line numbers do not change."""
    text = re.sub("\r{1,2}\n|\r", "\n", text.lstrip("\ufeff").rstrip("\x1a"))
    if text.lstrip().startswith("```"):
        text = re.sub(r"(?m)^[ \t]*+```\w*+[ \t]*+$", "", text)
    return text if text.isascii() else _ODD_SPACE.sub(lambda found: found[1] or " ", text)


def fatal_error(file: str, line: int | None, cause: str) -> LevelError:
    """The error for a fault that stops the file from opening even as a draft."""
    return LevelError([FileFault(file, line, (), cause)])


def _syntax_error(file: str, text: str, message: str) -> LevelError:
    cause, _, where = message.rpartition(" (at ")
    cause = f"this is not valid TOML: {cause[:1].lower()}{cause[1:120]}"
    lines = text.rstrip("\n").split("\n")
    if not (found := re.match(r"line (\d+), column (\d+)", where)):
        for quotes in ("'''", '"""'):
            if text.count(quotes) % 2:
                opened = text.count("\n", 0, text.rindex(quotes)) + 1
                return fatal_error(file, opened, f"this is not valid TOML: the {quotes} here is never closed")
        return fatal_error(file, len(lines), f"{cause}, where the file ends")
    number = min(int(found[1]), len(lines))
    typed = lines[number - 1].strip()[:200]
    hint = next((hint for pattern, hint in _HINTS if re.search(pattern, typed)), None)
    if "twice" in cause or "overwrite" in cause:
        hint = "a key is given once in its table, and each fighter starts with [[fighters]], in double brackets"
    return fatal_error(file, number, f"{cause}, at column {found[2]} of `{typed[:60]}`" + (f"; {hint}" if hint else ""))
