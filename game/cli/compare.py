"""`atbay compare`: fight several levels on the same seeds."""

from typing import Annotated

import typer

from game.cli.app import app
from game.cli.lab_flags import AsJson, CommanderFlag, Jobs, Seed
from game.cli.lab_runs import single_interrupt
from game.cli.searches import AnswerPage, Cluster, read_sources, run_search, show_answer
from game.errors import AtBayError

_MOST_LEVELS = 100


@app.command()
def compare(
    names: Annotated[list[str], typer.Argument(metavar="LEVEL LEVEL...", help="Paths, or shipped levels' names.")],
    battles: Annotated[int, typer.Option(min=1, max=1_000_000, metavar="N", help="How many on each level.")] = 500,
    seed: Seed = 0,
    red: CommanderFlag = "veteran",
    blue: CommanderFlag = "veteran",
    jobs: Jobs = None,
    cluster: Cluster = None,
    as_json: AsJson = False,
    html: AnswerPage = None,
) -> None:
    """Fight several levels on the same seeds, and say how each differs from the first."""
    from game.lab.comparison import Comparison
    from game.lab.report.answers import compared

    if not 2 <= len(names) <= _MOST_LEVELS:
        raise AtBayError(f"compare takes from 2 to {_MOST_LEVELS} levels, not {len(names)}; for one, use atbay sim")
    sources, html = read_sources(names, red, blue, seed, html)
    titles = [source.title for source in sources]
    search = Comparison([source.batch for source in sources], battles)
    with single_interrupt():
        code = run_search(search, "Fighting", jobs, cluster)
        show_answer(compared(search, titles if len(set(titles)) == len(titles) else names, names), as_json, html)
    raise typer.Exit(code)
