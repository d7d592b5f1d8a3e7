"""`atbay odds`: the solved duel of two fighters, or of every weapon against every weapon."""

from pathlib import Path
from typing import Annotated, Any

import typer

from game.cli.app import app
from game.cli.arguments import edition_of, one_of
from game.errors import AtBayError, Faults


def _fighter_flag(help_: str, *names: str) -> Any:
    return typer.Option(*names, help=help_, metavar="N[,N]", rich_help_panel="Fighters: N for both, or A's,B's")


def _rule_flag(flags: str, help_: str, metavar: str | None = None) -> Any:
    return typer.Option(flags, help=help_, metavar=metavar, show_default=False, rich_help_panel="Rules")


def _matrix_flag(flag: str, help_: str, metavar: str | None = None) -> Any:
    return typer.Option(flag, help=help_, metavar=metavar, rich_help_panel="Matrix")


@app.command()
def odds(
    fighters: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="A B",
            help="Each is a kit (halberd, pike:10, broadsword+shield, rapier+dagger, halberd/dagger), "
            "a saved fighter's name, or with --level a fighter's name or id (r1, b2).",
            show_default=False,
        ),
    ] = None,
    ground: Annotated[
        str | None, typer.Option(metavar="G", help="tight, restricted or open: that ground alone, at every range.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
    positions: Annotated[bool, typer.Option("--positions", help="With --json: every position's best play.")] = False,
    handicap: Annotated[
        bool, typer.Option("--handicap", help="The smallest change of health and Attack that makes the duel even.")
    ] = False,
    target: Annotated[
        int | None, typer.Option(metavar="N", help="With --handicap: A's chance in per cent, in place of 50.")
    ] = None,
    health: Annotated[str | None, _fighter_flag("Health.")] = None,
    armour: Annotated[
        str | None, _fighter_flag("Armour. Leave one side blank to keep it: ',2'.", "--armour", "--armor")
    ] = None,
    dexterity: Annotated[str | None, _fighter_flag("Dexterity bonus.")] = None,
    trained_speed: Annotated[str | None, _fighter_flag("Trained Speed with the main weapon.")] = None,
    attack: Annotated[str | None, _fighter_flag("Attack with the main weapon.")] = None,
    parry: Annotated[str | None, _fighter_flag("Parry with the main weapon.")] = None,
    level: Annotated[
        str | None, _rule_flag("--level", "Use this level's edition, options, weapons and fighters.", "LEVEL")
    ] = None,
    edition: Annotated[str | None, _rule_flag("--edition", "1 or 2. The default is 2, or the level's.", "N")] = None,
    reach: Annotated[bool | None, _rule_flag("--reach/--no-reach", "Reach penalties, and getting inside.")] = None,
    ranges: Annotated[bool | None, _rule_flag("--ranges/--no-ranges", "Ground and range modifiers.")] = None,
    speed: Annotated[bool | None, _rule_flag("--speed/--no-speed", "The Speed roll.")] = None,
    speed_die: Annotated[int | None, _rule_flag("--speed-die", "Its sides: 10 or 12.", "N")] = None,
    matrix: Annotated[bool, _matrix_flag("--matrix", "Every weapon, or every fighter named, against each.")] = False,
    as_csv: Annotated[bool, _matrix_flag("--csv", "Print CSV.")] = False,
    out: Annotated[
        list[Path] | None, _matrix_flag("--out", "Write a .png heat map, a .csv or a .json.", "FILE")
    ] = None,
    jobs: Annotated[int | None, _matrix_flag("--jobs", "Processes to use; by default, one for each core.", "N")] = None,
) -> None:
    """Solve a duel: who wins it on each ground with best play, and what that play is."""
    from game.lab.odds_request import OddsRequest
    from game.odds.handicap import EVEN, TARGETS
    from game.rules.ground import GROUNDS

    named = fighters or []
    if not matrix and (as_csv or out or jobs is not None):
        raise AtBayError("--csv, --out and --jobs go with --matrix")
    if not matrix and len(named) != 2:
        raise AtBayError("name two fighters, as in `atbay odds dagger halberd`, or ask for --matrix")
    if positions and (matrix or not as_json):
        raise AtBayError("--positions goes with --json and two fighters")
    if handicap and matrix:
        raise AtBayError("--handicap goes with two fighters, not with --matrix")
    if target is not None and not handicap:
        raise AtBayError("--target goes with --handicap")
    if target not in (None, *TARGETS):
        raise AtBayError(f"--target: give A's chance in per cent, from {TARGETS[0]} to {TARGETS[-1]}, not {target}")
    if files := [text for text in named if text.lower().endswith((".csv", ".json", ".png"))]:
        raise AtBayError(f"to write the matrix to a file, give --matrix --out {files[0]}")
    if as_csv and as_json:
        raise AtBayError("--csv and --json cannot both be printed: keep one, or write files with --out")
    faults = Faults()
    with faults.noted():
        grounds = list(GROUNDS) if ground is None else [one_of("--ground", ground, GROUNDS)]
    with faults.noted():
        request = OddsRequest(
            level,
            {"reach": reach, "ranges": ranges, "speed": speed, "speed_die": speed_die},
            {"health": health, "armour": armour, "dexterity": dexterity}
            | {"trained-speed": trained_speed, "attack": attack, "parry": parry},
            edition_of(edition),
        )
    faults.raise_any()
    if matrix:
        from game.cli.odds.matrix import show_matrix

        show_matrix(request, named, grounds, "json" if as_json else "csv" if as_csv else None, out or [], jobs)
    else:
        from game.cli.odds.duel import print_handicaps, print_json, print_text

        (first,), (second,) = request.fighters(named[:1], named[1:])
        pair = first, second
        if as_json:
            print_json(request.rules, pair, grounds, positions, (target or EVEN) if handicap else None)
        elif handicap:
            print_handicaps(request.rules, pair, grounds, target or EVEN)
        else:
            print_text(request, pair, grounds)
