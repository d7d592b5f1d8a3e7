"""`atbay advise`: rank the single changes that help one side most."""

from itertools import count, islice
from pathlib import Path
from typing import Annotated

import typer

from game.cli import searches
from game.cli.app import app
from game.cli.arguments import folder_to_write, one_of
from game.cli.lab_flags import AsJson, CommanderFlag, Jobs, Seed
from game.cli.lab_runs import single_interrupt
from game.errors import Faults


@app.command()
def advise(
    level: searches.LevelName,
    side: Annotated[
        str | None, typer.Option("--side", metavar="SIDE", help="Whom to help: the defence unless told, or else red.")
    ] = None,
    allow: searches.Allow = None,
    fighters: searches.Fighters = None,
    battles: searches.RaceBattles = 200,
    candidates: searches.Candidates = 160,
    seed: Seed = 0,
    red: CommanderFlag = "veteran",
    blue: CommanderFlag = "veteran",
    jobs: Jobs = None,
    cluster: searches.Cluster = None,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write a level there for each change.", rich_help_panel="Output")
    ] = None,
    as_json: AsJson = False,
    html: searches.AnswerPage = None,
) -> None:
    """Try single changes to a level (a tile, a door, a weapon, a post, a stance), and rank those that help a side."""
    from game.lab.advice import Advice
    from game.lab.changes import USUAL_KINDS
    from game.lab.report.answers import advised
    from game.rules.level import SIDES
    from game.rules.winning import defending_side

    faults = Faults()
    with faults.noted():
        (source,), html = searches.read_sources([level], red, blue, seed, html)
    with faults.noted():
        helped = None if side is None else one_of("--side", side, SIDES)
    with faults.noted():
        kinds = searches.read_kinds(allow) or USUAL_KINDS
    with faults.noted():
        sides = searches.read_sides(fighters)
    with faults.noted():
        out = out and folder_to_write("--out", out)
    faults.raise_any()
    helped = helped or defending_side(source.batch.level) or "red"
    search = Advice(source.batch, helped, kinds, sides, battles, candidates)
    with single_interrupt():
        code = searches.run_search(search, "Racing", jobs, cluster)
        suggestions = search.suggestions
        files = _unused_files(out, source.path.stem, len(suggestions)) if out else []
        for file, suggestion in zip(files, suggestions, strict=False):
            with faults.noted():
                source.write(file, suggestion.change.level)
        searches.show_answer(advised(search, source.title, files), as_json, html)
    faults.raise_any()
    raise typer.Exit(code)


def _unused_files(folder: Path, stem: str, how_many: int) -> list[Path]:
    """Numbered on from any earlier advice there, which the designer may have edited since."""
    paths = (folder / f"{stem}-{number}.toml" for number in count(1))
    return list(islice((path for path in paths if not path.exists()), how_many))
