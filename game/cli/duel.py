"""`atbay duel`."""

from typing import TYPE_CHECKING, Annotated

import typer

from game.cli.app import app
from game.cli.arguments import edition_of, one_of
from game.cli.window import open_window
from game.errors import AtBayError, Faults

if TYPE_CHECKING:
    from game.modes.duel.match import MatchTerms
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
) -> None:
    """Open a duel: two players at one keyboard, or one against the AI. With no kits given, they are picked unseen."""
    terms = duel_terms(a, b, ground, arena, best_of, blue, seed, edition)

    def make_scene(window: "App") -> "Scene":
        from game.modes.duel.match import Match
        from game.ui.screens.duel.resume import scene_for

        return scene_for(window, Match(terms))

    open_window(make_scene)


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
    from game.modes.duel.match import MOST_BOUTS
    from game.modes.duel.terms import terms_for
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
