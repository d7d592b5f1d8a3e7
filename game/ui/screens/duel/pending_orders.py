"""One round's orders while they are being given: the players' hidden keys, and the AI's, from a worker."""

from game.modes.battle.session import Session
from game.modes.duel.orders import choices, limit_to_keys
from game.modes.duel.secret_input import SecretInput
from game.rules.level import SIDES, Side
from game.rules.orders import Action, Order
from game.ui.screens.battle.ai_orders import AiOrders
from game.workers import Workers

_COUNTDOWN = 0.9
"""Seconds in which to change an order, once both have chosen."""


class PendingOrders:
    def __init__(self, workers: Workers, bout: Session, clock: int | None = None) -> None:
        self.seconds_left: float | None = clock
        """On the turn clock, if there is one."""
        self.view = view = bout.view
        self.men = {side: view.band(side)[0].id for side in SIDES}
        self.choices = {side: choices(view, side) for side in SIDES}
        self.entry = SecretInput[Action](bout.humans, 1, _COUNTDOWN if len(bout.humans) > 1 else _COUNTDOWN / 3)
        self.humans = bout.humans
        self._late: list[Side] = []
        self.ai = AiOrders(workers, bout, (side for side in SIDES if side not in bout.humans))

    def press(self, side: Side, key: Action) -> bool:
        """False if it does not count, as once the clock has run out."""
        return self.seconds_left != 0 and self.entry.press(side, key)

    def update(self, dt: float) -> None:
        """When the clock runs out, whoever has not chosen Sets up, or out of reach Holds."""
        self.entry.update(dt)
        if self.seconds_left:
            self.seconds_left = max(0.0, self.seconds_left - dt)
            for side in self.humans:
                if self.seconds_left == 0 and not self.entry.chosen(side):
                    self.entry.press(side, Action.SET_UP)
                    self._late.append(side)

    def chosen(self, side: Side) -> bool:
        return self.entry.chosen(side) if side in self.humans else side not in self.ai.thinking

    def orders(self) -> tuple[dict[str, Order], dict[str, Order]] | None:
        """Red's and blue's, once the round can be fought."""
        keys = self.entry.revealed()
        if keys is None or (from_ai := self.ai.collect()) is None:
            return None
        given = {side: {self.men[side]: self.choices[side][key].order} for side, (key,) in keys.items()}
        given |= {side: limit_to_keys(self.view, side, orders) for side, orders in from_ai.items()}
        return given["red"], given["blue"]

    def replaced(self) -> dict[Side, str]:
        """For each player whose key could not be used or never came, what he did. Empty until the keys are revealed."""
        chosen = {side: self.choices[side][key] for side, (key,) in (self.entry.revealed() or {}).items()}
        return {
            side: f"{choice.name} became {choice.stand_in}: {choice.why_not.brief}"
            for side, choice in chosen.items()
            if choice.why_not
        } | {side: f"{chosen[side].stand_in}: time ran out" for side in self._late if chosen}
