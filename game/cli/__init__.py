"""The `atbay` command. Each module beside this one adds its commands to `app`."""

import sys
from importlib import import_module
from pkgutil import iter_modules

from game.errors import AtBayError


def main() -> None:
    # Imported here so that worker processes, which import the main module afresh, do not pay for the command line.
    from game.cli.app import app

    for module in iter_modules(__path__):
        import_module(f"{__name__}.{module.name}")
    try:
        app(prog_name="atbay")
    except AtBayError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
