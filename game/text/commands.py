"""Text for a console: arguments quoted for its shell, and plain stand-ins for what it cannot print."""

import re
import shlex
import sys
import unicodedata

_PLAIN = {
    **dict.fromkeys("−–—‑─━╸╺", "-"),
    **dict.fromkeys("‘’", "'"),
    **dict.fromkeys("“”", '"'),
    "×": "x",
    "±": "+/-",
    "·": "-",
    "•": "*",
    "→": "->",
    "←": "<-",
    "≤": "<=",
    "≥": ">=",
    "≈": "~",
    "⁄": "/",
}


def quoted(argument: str) -> str:
    """One argument of a suggested command. On Windows it has double quotes, which cmd.exe and PowerShell both know."""
    if sys.platform != "win32":
        return shlex.quote(argument)
    if re.fullmatch(r"[\w+=:./\\-]+", argument):
        return argument
    return '"' + re.sub(r'(\\*)("|\Z)', lambda found: found[1] * 2 + found[2].replace('"', '""'), argument) + '"'


def plain_stand_in(error: UnicodeError) -> tuple[str, int]:
    """An encoding error handler: `-6` for `−6`, `e` for `é`, and `?` only where ASCII has nothing like it."""
    assert isinstance(error, UnicodeEncodeError)
    parts = unicodedata.normalize("NFKD", error.object[error.start])
    return "".join(part if part.isascii() else _PLAIN.get(part, "") for part in parts) or "?", error.start + 1
