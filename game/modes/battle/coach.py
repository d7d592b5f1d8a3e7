"""The hooks by which a lesson steers a battle. The base Coach changes nothing."""

from collections.abc import Collection
from dataclasses import dataclass

from game.ai.intents import intents_of
from game.modes.battle.plan import Plan
from game.modes.battle.session import Session
from game.odds.intent import Intents
from game.rules.level import Side
from game.rules.orders import Orders
from game.rules.terrain import Tile
from game.rules.view import View


@dataclass(frozen=True, slots=True)
class Banner:
    text: str
    title: str = ""
    highlight: Collection[str] = ()  # Actions, and the parts that assets/lessons/README.md lists, and `fight`
    tiles: Collection[Tile] = ()
    dimmed: Collection[str] = ()  # parts that are drawn faintly, since they do not matter yet
    reply: str | None = None  # the column of the odds to frame and spell out: an Action, or `other`
    task: str = ""  # shown in the top bar in place of the level's goal and round limit
    hints: bool = True  # whether the master's hint is available


@dataclass(frozen=True, slots=True)
class Verdict:
    text: str
    passed: bool


class Coach:
    def banner(self, session: Session, plan: Plan | None) -> Banner | None:
        """The banner to show now. `plan` is None while a round is being played back."""
        return None

    def opponent(self, view: View, side: Side) -> Orders | None:
        """The orders of a side that no human plays; None leaves them to its AI."""
        return None

    def intents(self, session: Session, side: Side) -> Intents | None:
        """What the player may read of that side's coming orders; None for nothing. It must agree with `opponent`."""
        return intents_of(session.players[side], session.view, side)

    def suggest(self, plan: Plan) -> None:
        """Change the orders that a round starts with."""

    def objection(self, plan: Plan) -> str | None:
        """Why these orders may not be committed."""
        return None

    def after(self, session: Session) -> Verdict | None:
        """Called after each round has been shown. Returning a verdict ends the battle."""
        return None

    def again(self, session: Session) -> Session:
        """The battle to start after a failed verdict."""
        return Session(session.level, session.players, session.seed, saved=False, dice=session.dice)
