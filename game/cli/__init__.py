"""The `atbay` command. Each module beside this one adds its commands to `app`."""

import atexit
import codecs
import gc
import os
import sys
import warnings
from importlib import import_module
from io import TextIOWrapper
from pkgutil import iter_modules

from game.errors import AtBayError, AtBayWarning, printable
from game.text.commands import plain_stand_in


def main() -> None:
    atexit.register(gc.freeze)  # or the last collection would take the caches apart, for up to a second
    codecs.register_error("plain", plain_stand_in)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors="plain")
    try:
        try:
            _run()
        finally:
            _flush()
    except AtBayError as error:
        print("\n".join(map(printable, str(error).split("\n"))), file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        sys.exit(1)
    except OSError as error:
        place = printable(str(error.filename or "atbay"))
        print(f"{place}: {(error.strerror or str(error)).lower()}", file=sys.stderr)
        sys.exit(2)


def _flush() -> None:
    """Flush while a closed pipe or full disk can still be reported. On failure, discard the rest of the output."""
    try:
        if sys.stdout:
            sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise


def _run() -> None:
    # Imported here so that worker processes, which import the main module again, do not load typer.
    from game.cli.app import run

    for module in iter_modules(__path__):
        import_module(f"{__name__}.{module.name}")
    with warnings.catch_warnings(action="default", category=AtBayWarning):
        warnings.showwarning = _show_warning
        run()


def _show_warning(message: Warning | str, *_: object, **__: object) -> None:
    print(f"Warning: {printable(str(message))}", file=sys.stderr)
