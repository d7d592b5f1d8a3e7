"""A turn's default orders and the foe's intents, which a worker finds while the round before is being shown."""

from game.ai.intents import intents_of
from game.modes.battle.plan import starting_orders
from game.modes.battle.session import Session
from game.odds.intent import Intents
from game.rules.level import OTHER, Side
from game.rules.orders import Order
from game.rules.view import View
from game.workers import Workers

TurnStart = tuple[dict[str, Order], Intents | None]


def _turn_start(view: View, side: Side, seed: int, suggestions: bool, foe: str) -> TurnStart:
    return starting_orders(view, side, seed, suggestions), intents_of(foe, view, OTHER[side])


class HeadStart:
    """In a large battle they take several frames' time. The turn never waits for the worker."""

    def __init__(self, workers: Workers, session: Session, side: Side, suggestions: bool) -> None:
        self._session, self._side, self._suggestions = session, side, suggestions
        self._job = workers.submit(f"turn start {side}", _turn_start, *self._arguments(suggestions), urgent=True)

    def take(self, suggestions: bool) -> TurnStart:
        """Worked out on the spot if the worker is not done, or if the setting has been changed meanwhile."""
        if self._job.value and suggestions == self._suggestions:
            return self._job.value
        self._job.drop()
        return _turn_start(*self._arguments(suggestions))

    def _arguments(self, suggestions: bool) -> tuple[View, Side, int, bool, str]:
        session, side = self._session, self._side
        return session.view, side, session.seed, suggestions, session.players[OTHER[side]]
