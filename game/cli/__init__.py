"""The `atbay` command. Each module beside this one adds its commands to `app`."""

import sys
from importlib import import_module
from io import TextIOWrapper
from pkgutil import iter_modules

from game.errors import AtBayError, printable


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        _run()
    except AtBayError as error:
        print("\n".join(map(printable, str(error).split("\n"))), file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)


def _run() -> None:
    # Imported here so that worker processes, which import the main module afresh, do not pay for the command line.
    from game.cli.app import app

    for module in iter_modules(__path__):
        import_module(f"{__name__}.{module.name}")
    app(prog_name="atbay")
