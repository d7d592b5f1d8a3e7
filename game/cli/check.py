"""`atbay check`: validate levels, warn of faults of design, and print their ground."""

import json
import sys
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Any

import typer

from game.cli.app import app, results
from game.cli.lab_runs import say
from game.errors import AtBayError, printable

if TYPE_CHECKING:
    from game.rules.level import Level

_KEY = "T Tight, 1 tile   R Restricted, 2 tiles   O Open, 4 tiles   # no footing   r, b fighters   * goal"
_COLOURS = {"T": "magenta", "R": "yellow", "O": "green", "#": "dim"}
_GAP = "    "


@app.command()
def check(
    names: Annotated[list[str], typer.Argument(metavar="LEVEL...", help="Paths, or shipped levels' names.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print a list with one object for each level.")] = False,
) -> None:
    """Validate levels, warn of faults of design, and print their ground. Exits 2 if any cannot be played."""
    from game.design.notes import ground_rows
    from game.files import levels

    entries: list[dict[str, Any]] = []
    for name in names:
        entry: dict[str, Any] = {"file": name, "name": "", "ok": False}
        entry |= {key: [] for key in ("faults", "ground", "warnings", "notes", "remarks")}
        try:
            path = levels.find(name)
            draft = levels.draft(path)
        except AtBayError as error:
            entry["faults"] = str(error).split("\n")
        else:
            level, sound = draft.level, not draft.faults
            entry |= {"name": levels.title(level, path), "ok": sound, "faults": list(map(str, draft.faults))}
            if level.map and all(fault.place[:1] != ("map",) for fault in draft.faults):
                entry["ground"] = ground_rows(level.board)
            if sound:
                entry |= _judged(level, arena=path.resolve().parent.name == "arenas")
            if not as_json and (sound or draft.lacks_only_fighters):
                _show(entry, level, first=not any(each["ok"] for each in entries))
        for fault in entry["faults"]:
            print(printable(fault), file=sys.stderr)
        entries.append(entry)
    if as_json:
        print(json.dumps(entries))
    if not all(entry["ok"] for entry in entries):
        raise typer.Exit(2)


def _judged(level: "Level", arena: bool) -> dict[str, Any]:
    from game.design.notes import surprises
    from game.design.warnings import design_warnings

    warnings, notes = design_warnings(level, arena=arena), surprises(level)
    return {
        "warnings": [remark.text for remark in warnings],
        "notes": [remark.text for remark in notes],
        "remarks": [{"warning": remark in warnings, **asdict(remark)} for remark in warnings + notes],
    }


def _show(entry: dict[str, Any], level: "Level", first: bool) -> None:
    from game.design.bands import band_of

    if not first:
        say()
    red, blue = len(band_of(level, "red")), len(band_of(level, "blue"))
    sizes = f"{level.board.width}×{level.board.height} tiles, {red} against {blue}"
    count = len(entry["warnings"])
    verdict = f"{count or 'no'} warning{'s' * (count != 1)}" if entry["ok"] else "a draft"
    say(f"{entry['name']} ({entry['file']}): {sizes}, {verdict}", "bold")
    _show_ground(level, entry["ground"])
    for text in entry["warnings"]:
        say(f"Warning: {text}", "yellow")
    for text in entry["notes"]:
        say(f"Note: {text}")


def _show_ground(level: "Level", ground: list[str]) -> None:
    """The ground, beside the map if there is room for both."""
    from rich.text import Text

    marks = dict.fromkeys(level.objective.goal if level.objective else (), "*")
    marks |= {fighter.at: fighter.side[0] for fighter in level.fighters}
    both = 2 * level.board.width + len(_GAP) <= results.width
    say()
    for y, (row, grounds) in enumerate(zip(level.map, ground, strict=True)):
        line = Text(grounds)
        if both:
            for letter, colour in _COLOURS.items():
                line.highlight_regex(f"{letter}+", colour)
            line = Text("".join(marks.get((x, y), char) for x, char in enumerate(row)) + _GAP) + line
        results.print(line, soft_wrap=True)
    say(_KEY if both else _KEY.partition("   r, b")[0], "dim")
    say()
