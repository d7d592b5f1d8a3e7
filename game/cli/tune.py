"""`atbay tune`: change a level until a side wins as often as its designer wants."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from game.cli import searches
from game.cli.app import app
from game.cli.arguments import file_to_write, one_of
from game.cli.lab_flags import AsJson, CommanderFlag, Jobs, Seed
from game.cli.lab_runs import single_interrupt
from game.errors import AtBayError, Faults

if TYPE_CHECKING:
    from game.lab.tuning import Goal

Target = Annotated[str | None, typer.Option(metavar="PERCENT", help="The win rate to reach, such as 60.")]


@app.command()
def tune(
    level: searches.LevelName,
    red_wins: Target = None,
    blue_wins: Target = None,
    best: Annotated[
        str | None, typer.Option(metavar="SIDE", help="Instead, arm and place that side as well as possible.")
    ] = None,
    within: Annotated[int, typer.Option(min=1, max=50, metavar="POINTS", help="How near is near enough.")] = 3,
    allow: searches.Allow = None,
    fighters: searches.Fighters = None,
    most_changes: Annotated[int, typer.Option(min=1, max=20, metavar="N", help="Give up after so many.")] = 5,
    battles: searches.RaceBattles = 200,
    candidates: searches.Candidates = 80,
    seed: Seed = 0,
    red: CommanderFlag = "veteran",
    blue: CommanderFlag = "veteran",
    jobs: Jobs = None,
    cluster: searches.Cluster = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the tuned level there.", rich_help_panel="Output")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace that file.", rich_help_panel="Output")] = False,
    as_json: AsJson = False,
    html: searches.AnswerPage = None,
) -> None:
    """Find the fewest changes that bring a side's win rate to a target. Exits 1 if it cannot be reached."""
    from game.lab.changes import USUAL_KINDS
    from game.lab.report.answers import tuned
    from game.lab.tuning import ARMING_KINDS, Tuning
    from game.rules.level import SIDES

    faults = Faults()
    with faults.noted():
        (source,), html = searches.read_sources([level], red, blue, seed, html)
    with faults.noted():
        goal = _read_goal(red_wins, blue_wins, best, within)
    with faults.noted():
        kinds = searches.read_kinds(allow) or (ARMING_KINDS if best else USUAL_KINDS)
    with faults.noted():
        sides = searches.read_sides(fighters)
    with faults.noted():
        out = out and file_to_write("--out", out, replace=force)
        if out and html and searches.is_same_file(out, html):
            raise AtBayError(f"--out: {out} is the file of --html")
    faults.raise_any()
    search = Tuning(
        source.batch, goal, kinds, sides or ([goal.side] if best else SIDES), battles, candidates, most_changes
    )
    with single_interrupt():
        code = searches.run_search(search, "Tuning", jobs, cluster)
        if code and not search.steps:
            out = None
        with faults.noted():
            if out:
                source.write(out, search.result.batch.level)
        searches.show_answer(tuned(search, source.title, out, bool(best)), as_json, html)
    faults.raise_any()
    raise typer.Exit(code or (0 if best or search.outcome == "reached" else 1))


def _read_goal(red_wins: str | None, blue_wins: str | None, best: str | None, within: int) -> "Goal":
    from game.lab.tuning import Goal
    from game.rules.level import SIDES

    match red_wins, blue_wins, best:
        case str(text), None, None:
            return Goal("red", _read_rate("--red-wins", text), within / 100)
        case None, str(text), None:
            return Goal("blue", _read_rate("--blue-wins", text), within / 100)
        case None, None, str(text):
            return Goal(one_of("--best", text, SIDES), 1.0, tolerance=0.01)
    raise AtBayError("give one of --red-wins PERCENT, --blue-wins PERCENT and --best SIDE")


def _read_rate(flag: str, text: str) -> float:
    try:
        rate = float(text.strip().removesuffix("%"))
    except ValueError:
        rate = -1
    if 0 < rate < 1:
        raise AtBayError(f"{flag} is in per cent: for {rate:.0%}, write {100 * rate:g}")
    if not 0 <= rate <= 100:
        raise AtBayError(f"{flag} is a number from 0 to 100, not '{text}'")
    return rate / 100
