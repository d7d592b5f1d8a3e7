"""`atbay check`: validate levels and campaigns, warn of design problems, and print the levels' ground."""

import json
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from game.cli.app import app, print_line, results
from game.errors import printable
from game.text.editions import edition_name
from game.text.numbers import plural

if TYPE_CHECKING:
    from game.design.checks import FileCheck
    from game.modes.campaign.checking import CampaignCheck
    from game.rules.level import Level

_LEGEND = "T Tight, 1 tile   R Restricted, 2 tiles   O Open, 4 tiles   # no footing   r, b fighters   * goal"
_COLOURS = {"T": "magenta", "R": "yellow", "O": "green", "#": "dim"}
_GAP = "    "


@app.command()
def check(
    names: Annotated[
        list[str],
        typer.Argument(metavar="LEVEL...", help="Paths, shipped levels' names, or campaigns' folders or zips."),
    ],
    as_json: Annotated[bool, typer.Option("--json", help="Print a list with one object for each.")] = False,
) -> None:
    """Validate levels or campaigns, warn of faults of design, and print the ground. Exits 2 if any cannot be played."""
    from game.design.checks import check_file
    from game.modes.campaign.checking import CampaignCheck, check_campaign, is_campaign

    checks: list[FileCheck] = []
    for name in names:
        checked = check_campaign(name) if is_campaign(name) else check_file(name)
        if (checked.level or not checked.faults) and not as_json:
            if any(not earlier.faults for earlier in checks):
                print_line()
            if isinstance(checked, CampaignCheck):
                _show_campaign(checked)
            elif checked.level:
                _show(checked, checked.level)
        elif not as_json:
            for finding in checked.warnings:
                print(printable(f"Warning: {checked.file}: {finding.text}"), file=sys.stderr)
        for fault in checked.faults:
            print(printable(fault), file=sys.stderr)
        checks.append(checked)
    if as_json:
        print(json.dumps([checked.to_json() for checked in checks]))
    if any(checked.faults for checked in checks):
        raise typer.Exit(2)


def _show(checked: "FileCheck", level: "Level") -> None:
    from game.design.bands import band_of

    red, blue = len(band_of(level, "red")), len(band_of(level, "blue"))
    edition = edition_name(level.rules.edition)
    sizes = f"{level.board.width}×{level.board.height} tiles, {red} against {blue}, {edition}"
    warnings = plural(len(checked.warnings), "warning") if checked.warnings else "no warnings"
    print_line(f"{checked.title} ({checked.file}): {sizes}, {'a draft' if checked.faults else warnings}", "bold")
    _show_ground(level, checked.ground)
    for finding in checked.warnings:
        print_line(f"Warning: {finding.text}", "yellow")
    for finding in checked.notes:
        print_line(f"Note: {finding.text}")


def _show_campaign(checked: "CampaignCheck") -> None:
    warnings = [finding.text for finding in checked.warnings]
    warnings += [f"{level.file}: {finding.text}" for _, level in checked.battles for finding in level.warnings]
    count = plural(len(warnings), "warning") if warnings else "no warnings"
    print_line(f"{checked.title} ({checked.file}): {plural(len(checked.battles), 'battle')}, {count}", "bold")
    width = max(len(chapter.id) for chapter, _ in checked.battles)
    for chapter, _ in checked.battles:
        red, blue = (sum(man.side == side for man in chapter.level.fighters) for side in ("red", "blue"))
        sizes = f"{red - len(chapter.places) + chapter.room} against {blue}"
        pay = f"pays {chapter.pay}" + (f" + {chapter.bonus_pay}" if chapter.bonus_pay else "")
        print_line(f"  {chapter.id:{width}}  {sizes}, {pay}, then {' or '.join(chapter.next) or 'the ending'}")
    for warning in warnings:
        print_line(f"Warning: {warning}", "yellow")


def _show_ground(level: "Level", ground: list[str]) -> None:
    """Print the ground, beside the map if the terminal is wide enough for both."""
    from rich.text import Text

    marks = {tile: "*" for objective in level.objectives for tile in objective.goal}
    marks |= {fighter.at: fighter.side[0] for fighter in level.fighters}
    side_by_side = 2 * level.board.width + len(_GAP) <= results.width
    print_line()
    for y, (row, grounds) in enumerate(zip(level.map, ground, strict=True)):
        line = Text(grounds)
        if side_by_side:
            for letter, colour in _COLOURS.items():
                line.highlight_regex(f"{letter}+", colour)
            line = Text("".join(marks.get((x, y), char) for x, char in enumerate(row)) + _GAP) + line
        results.print(line, soft_wrap=True)
    print_line(_LEGEND if side_by_side else _LEGEND.partition("   r, b")[0], "dim")
    print_line()
