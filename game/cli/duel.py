"""`atbay duel`."""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

import typer

from game.cli.app import app
from game.cli.arguments import edition_of, one_of
from game.cli.window import open_window
from game.errors import AtBayError, Faults

if TYPE_CHECKING:
    from game.modes.duel.terms import MatchTerms
    from game.ui.shell.app import App
    from game.ui.shell.scene import Scene

_KIT_HELP = "halberd, pike:10, broadsword+shield, rapier+dagger, halberd/dagger, or the name of one of your fighters."
_EDITION_HELP = "Of the rules: 1 or 2. The default is the arena's, which is 2 for all that ship."


@app.command()
def duel(
    a: Annotated[str | None, typer.Argument(metavar="[A]", help=f"Red's kit: {_KIT_HELP}", show_default=False)] = None,
    b: Annotated[str | None, typer.Argument(metavar="[B]", help="Blue's kit.", show_default=False)] = None,
    ground: Annotated[str | None, typer.Option(metavar="G", help="tight, restricted (the default) or open.")] = None,
    arena: Annotated[str | None, typer.Option(metavar="LEVEL", help="An arena's name, or any level.")] = None,
    best_of: Annotated[int, typer.Option(metavar="N", help="The length of the match, in bouts.")] = 5,
    blue: Annotated[str, typer.Option(metavar="WHO", help="human, recruit, veteran or master.")] = "human",
    seed: Annotated[int | None, typer.Option(metavar="N", help="The same seed gives the same dice.")] = None,
    edition: Annotated[str | None, typer.Option(metavar="N", help=_EDITION_HELP)] = None,
    rack: Annotated[bool, typer.Option("--rack", help="Pick unseen from every kit, in place of the draft.")] = False,
    names: Annotated[str | None, typer.Option(metavar="RED,BLUE", help="The players, for their record.")] = None,
    handicap: Annotated[
        int | None, typer.Option(metavar="N", help="Give red this chance in each bout, in per cent: 50 is even.")
    ] = None,
    clock: Annotated[int | None, typer.Option(metavar="N", help="Seconds for each order.")] = None,
) -> None:
    """Open a duel: two players at one keyboard, or one against the AI. With no kits given, they are drafted."""
    terms = with_options(duel_terms(a, b, ground, arena, best_of, blue, seed, edition), rack, names, handicap, clock)

    def make_scene(window: "App") -> "Scene":
        from game.modes.duel.match import Match
        from game.modes.duel.terms import unspent_warning
        from game.ui.screens.duel.resume import scene_for

        for fighter in terms.rack if terms.fixed else ():
            if warning := unspent_warning(terms.arenas[0].rules, fighter):
                window.toast(warning)
        return scene_for(window, Match(terms))

    open_window(make_scene)


def with_options(
    terms: "MatchTerms", rack: bool, names: str | None, handicap: int | None, clock: int | None
) -> "MatchTerms":
    """Validate the flags that change how the match is played, and add them to its terms."""
    from game.files.fighters import tidy_name
    from game.modes.duel.terms import CLOCKS
    from game.odds.handicap import TARGETS

    faults = Faults()
    red, blue, *others = (*map(tidy_name, (names or "").split(",")), "")
    if any(others):
        faults.append("--names: give red's name, or red's and blue's with a comma between")
    if rack and terms.fixed:
        faults.append("--rack: with two kits named, none is picked; give only one of the two")
    for flag, value, allowed in (("--handicap", handicap, TARGETS), ("--clock", clock, CLOCKS)):
        if value not in (None, *allowed):
            faults.append(f"{flag}: give a number from {allowed[0]} to {allowed[-1]}, not {value}")
    try:
        terms = replace(terms, names=(red, blue))
    except AtBayError as error:
        faults.append(f"--names: {error}")
    faults.raise_any()
    return replace(terms, draft=not (rack or terms.fixed), handicap=handicap, clock=clock)


def duel_terms(
    a: str | None,
    b: str | None,
    ground: str | None,
    arena: str | None,
    best_of: int,
    blue: str,
    seed: int | None,
    edition: str | None = None,
) -> "MatchTerms":
    """Validate the command's arguments, and build the terms of the match from them."""
    from game.ai.commanders import OPPONENTS
    from game.modes.battle.session import HUMAN
    from game.modes.duel.arenas import ground_of, load_arena, plain_arena
    from game.modes.duel.terms import MOST_BOUTS, terms_for
    from game.rules.ground import GROUNDS

    faults = Faults()
    with faults.noted():
        blue_player = one_of("--blue", blue, (HUMAN, *OPPONENTS))
    with faults.noted():
        wanted = one_of("--ground", "restricted" if ground is None else ground, GROUNDS)
    with faults.noted():
        chosen = edition_of(edition)
    if not 1 <= best_of <= MOST_BOUTS:
        faults.append(f"--best-of: a match is the best of 1 to {MOST_BOUTS} bouts, not {best_of}")
    faults.raise_any()
    level = plain_arena(wanted) if arena is None else load_arena(arena)
    level = level.in_edition(chosen) if chosen else level
    if ground and ground_of(level) is not wanted:
        raise AtBayError(f"--ground: {level.name} is {ground_of(level)} ground, not {wanted}; give only one of the two")
    if a is not None and b is None:
        raise AtBayError(f"name both kits or neither, as in: atbay duel {a} broadsword")
    return terms_for(level, () if a is None or b is None else (a, b), best_of, blue_player, seed)
