"""`atbay weapons`: lists the weapons."""

import json
from dataclasses import asdict
from typing import Annotated

import typer

from game.cli.app import app, results

_NUMBER_COLUMNS = ("Reach", "Speed", "1", "2", "3", "4", "Damage", "Pierce", "Hands")
_LEGEND = """\
1 to 4: the modifier to a test at that many tiles (Tight, Restricted, Open and
  Extended range). At X the weapon cannot attack.
Reach is not tiles: the greater holds the other at bay, which costs him Speed.
  A pike's is 5 to 10, by its length: pike:10.
Pierce is how much armour a hit ignores."""


@app.command()
def weapons(as_json: Annotated[bool, typer.Option("--json", help="Print the table as JSON.")] = False) -> None:
    """List the weapons, with their reach, Speed, ranges and damage."""
    from rich.table import Table

    from game.rules.weapons import shipped_weapons

    if as_json:
        print(json.dumps([asdict(weapon) for weapon in shipped_weapons()], indent=2))
        return
    table = Table(box=None, pad_edge=False, padding=(0, 1, 0, 0))
    table.add_column("Weapon", no_wrap=True)
    for heading in _NUMBER_COLUMNS:
        table.add_column(heading, justify="right", min_width=3)
    table.add_column("Traits", overflow="fold")
    for weapon in shipped_weapons():
        reach = "-".join(map(str, dict.fromkeys((weapon.reach_min, weapon.reach_max))))
        modifiers_text = (
            "X" if value is None else f"{value:+}" if value else "0" for value in (weapon.speed, *weapon.modifiers)
        )
        plain = map(str, (weapon.damage, weapon.pierce, weapon.hands or "-"))
        table.add_row(weapon.id, reach, *modifiers_text, *plain, " ".join(weapon.traits))
    results.print(table)
    results.print(f"\n{_LEGEND}", soft_wrap=True)
