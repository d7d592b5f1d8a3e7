"""The AI's orders for one round, computed by the workers."""

from collections.abc import Iterable

from game.ai.commanders import give_orders, uses_opening
from game.errors import AtBayError
from game.modes.battle.session import Session
from game.rules.level import OTHER, Side
from game.rules.orders import Order
from game.workers import Job, Workers


class AiOrders:
    def __init__(self, workers: Workers, session: Session, sides: Iterable[Side]) -> None:
        self._workers, self._session = workers, session
        self._jobs = {side: self._submit(side) for side in sides}

    @property
    def thinking(self) -> list[Side]:
        return [side for side, job in self._jobs.items() if not job.done]

    def collect(self) -> dict[Side, dict[str, Order]] | None:
        """Every side's orders, or None while any is thinking.

        The round cannot go on without them, so a job that failed is submitted again, and its error raised for the
        player to see.
        """
        for side, job in self._jobs.items():
            if job.error:
                self._jobs[side] = self._submit(side)
                raise AtBayError(f"The {self._session.opponent(side)} gave no orders, and is asked again. {job.error}")
        return None if self.thinking else {side: job.result() for side, job in self._jobs.items()}

    def drop(self) -> None:
        for job in self._jobs.values():
            job.drop()

    def _submit(self, side: Side) -> Job[dict[str, Order]]:
        session = self._session
        who = session.opponent(side)
        args = who, session.view, side, session.seed, uses_opening(who, session.players[OTHER[side]])
        return self._workers.submit(f"orders {side}", give_orders, *args, urgent=True)
