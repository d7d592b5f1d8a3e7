"""One round's orders while they are being given: the players' keys, sealed, and the AI's, from a worker."""

from game.ai.commanders import give_orders
from game.modes.battle.session import Session
from game.modes.duel.orders import choices, limit_to_keys
from game.modes.duel.secret_input import SecretInput
from game.rules.level import SIDES, Side
from game.rules.orders import Action, Order
from game.workers import Workers

MOMENT = 0.9
"""Seconds in which to think again, once both have chosen."""


class PendingOrders:
    def __init__(self, workers: Workers, bout: Session) -> None:
        self.view = view = bout.view
        self.men = {side: view.band(side)[0].id for side in SIDES}
        self.choices = {side: choices(view, side) for side in SIDES}
        self.entry = SecretInput[Action](bout.humans, 1, MOMENT if len(bout.humans) > 1 else MOMENT / 3)
        self._thinking = {
            side: workers.submit(f"duel {side}", give_orders, bout.opponent(side), view, side, bout.seed, urgent=True)
            for side in SIDES
            if side not in bout.humans
        }

    def chosen(self, side: Side) -> bool:
        return self._thinking[side].done if side in self._thinking else self.entry.chosen(side)

    def orders(self) -> tuple[dict[str, Order], dict[str, Order]] | None:
        """Red's and blue's, once the round may go."""
        keys = self.entry.revealed()
        if keys is None or not all(map(self.chosen, SIDES)):
            return None
        given = {side: {self.men[side]: self.choices[side][key].order} for side, (key,) in keys.items()}
        given |= {side: limit_to_keys(self.view, side, job.result()) for side, job in self._thinking.items()}
        return given["red"], given["blue"]

    def drop(self) -> None:
        for job in self._thinking.values():
            job.drop()
