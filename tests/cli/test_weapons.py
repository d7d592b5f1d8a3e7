import csv
import json

from typer.testing import CliRunner

import game.cli.import_map
import game.cli.weapons  # noqa: F401 (an app of one command would take no command name)
from game.cli.app import app
from game.paths import ASSETS


def test_the_weapons_are_listed_with_the_tables_columns_and_null_for_x():
    rows = list(csv.DictReader((ASSETS / "weapons.csv").read_text().splitlines()))
    listed = json.loads(CliRunner().invoke(app, ["weapons", "--json"]).stdout)
    assert [list(weapon) for weapon in listed] == [list(row) for row in rows]
    assert [listed[0][key] for key in ("id", "tight", "restricted", "open")] == ["dagger", 2, 0, None]
    table = CliRunner().invoke(app, ["weapons"]).stdout
    assert all(row["id"] in table for row in rows)
