"""`atbay duel`."""

from typing import TYPE_CHECKING, Annotated

import typer

from game.cli.app import app
from game.cli.arguments import one_of
from game.cli.window import open_window
from game.errors import AtBayError, Faults

if TYPE_CHECKING:
    from game.files.fighters import NamedKit
    from game.modes.duel.match import MatchTerms
    from game.rules.ruleset import Ruleset
    from game.ui.shell.app import App
    from game.ui.shell.scene import Scene

_KIT = "halberd, pike:10, broadsword+shield, rapier+dagger, halberd/dagger, or the name of one of your fighters."


@app.command()
def duel(
    a: Annotated[str | None, typer.Argument(metavar="[A]", help=f"Red's kit: {_KIT}", show_default=False)] = None,
    b: Annotated[str | None, typer.Argument(metavar="[B]", help="Blue's kit.", show_default=False)] = None,
    ground: Annotated[str | None, typer.Option(metavar="G", help="tight, restricted (the default) or open.")] = None,
    arena: Annotated[str | None, typer.Option(metavar="LEVEL", help="An arena's name, or any level.")] = None,
    best_of: Annotated[int, typer.Option(metavar="N", help="The length of the match, in bouts.")] = 5,
    blue: Annotated[str, typer.Option(metavar="WHO", help="human, recruit, veteran or master.")] = "human",
    seed: Annotated[int | None, typer.Option(metavar="N", help="The same seed gives the same dice.")] = None,
) -> None:
    """Open a duel: two players at one keyboard, or one against the AI. With no kits given, they are picked unseen."""
    terms = duel_terms(a, b, ground, arena, best_of, blue, seed)

    def first(window: "App") -> "Scene":
        from game.modes.duel.match import Match
        from game.ui.screens.duel.resume import scene_for

        return scene_for(window, Match(terms))

    open_window(first)


def duel_terms(
    a: str | None, b: str | None, ground: str | None, arena: str | None, best_of: int, blue: str, seed: int | None
) -> "MatchTerms":
    from game.ai.commanders import OPPONENTS
    from game.files import fighters
    from game.modes.battle.session import HUMAN, fresh_seed
    from game.modes.duel.arenas import ground_of, load_arena, plain_arena
    from game.modes.duel.kit_pool import kit_pool_for
    from game.modes.duel.match import MOST_BOUTS, MatchTerms
    from game.rules.ground import Ground

    faults = Faults()
    with faults.noted():
        who = one_of("--blue", blue, (HUMAN, *OPPONENTS))
    with faults.noted():
        wanted = one_of("--ground", "restricted" if ground is None else ground, tuple(Ground))
    if not 1 <= best_of <= MOST_BOUTS:
        faults.append(f"--best-of: a match is the best of 1 to {MOST_BOUTS} bouts, not {best_of}")
    faults.raise_any()
    place = plain_arena(wanted) if arena is None else load_arena(arena)
    if ground and ground_of(place) is not wanted:
        raise AtBayError(f"--ground: {place.name} is {ground_of(place)} ground, not {wanted}; give only one of the two")
    if a is None:
        rack = kit_pool_for([place], fighters.saved())
    elif b is None:
        raise AtBayError(f"name both kits or neither, as in: atbay duel {a} broadsword")
    else:
        rack = ()
        for text in (a, b):
            with faults.noted():
                rack += (_kit(place.rules, text),)
        faults.raise_any()
    return MatchTerms((place,), rack, fresh_seed() if seed is None else seed, best_of, blue=who, fixed=a is not None)


def _kit(rules: "Ruleset", text: str) -> "NamedKit":
    """A standard kit, or failing that a saved fighter."""
    from game.files import fighters
    from game.rules.notation import parse_kit

    try:
        return fighters.NamedKit(parse_kit(rules, text))
    except AtBayError:
        if saved := fighters.find(text):
            return saved
        raise
