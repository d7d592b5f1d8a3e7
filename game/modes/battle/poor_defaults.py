"""Which fighters are still on a default order that is much worse than another of their cards."""

from typing import NamedTuple

from game.modes.battle.reading import Reading
from game.odds.order_reasons import card_value
from game.odds.outlook import OrderOutlook
from game.rules.orders import Order

_MUCH_BETTER = 2.5  # in points of health


class PoorDefault(NamedTuple):
    default: OrderOutlook
    better: OrderOutlook


def poor_default(reading: Reading, fighter: str) -> PoorDefault | None:
    """The better card is one that his panel shows, and is no likelier to fell him.

    Against a foe who cannot be read no card is known to be better, since each has another worst case.
    """
    plan, outlook = reading.plan, reading.outlook
    foe = plan.orders[fighter].aim
    if foe is None or outlook.worst_case or not plan.on_default(fighter):
        return None
    default = outlook.of(fighter, plan.orders[fighter])
    cards = [*outlook.choices(fighter, foe), reading.safer_turn(fighter, foe) or default]
    best = max((card for card in cards if card.danger.falls <= default.danger.falls), key=card_value)
    return PoorDefault(default, best) if card_value(best) - card_value(default) >= _MUCH_BETTER else None


class PoorDefaults:
    """Follows a plan, one fighter to a call of `find_more`, so that no frame pays for a whole band."""

    def __init__(self, reading: Reading) -> None:
        self._reading, self._plan = reading, reading.plan
        self._begun_for: tuple[dict[str, Order], set[str]] = {}, set()
        self._waiting: list[str] = []
        self._so_far: dict[str, PoorDefault] = {}
        self._found: dict[str, PoorDefault] = {}

    @property
    def pending(self) -> bool:
        plan = self._plan
        if self._begun_for != (plan.orders, plan.given) and self._reading.intents is not None:
            self._begun_for, self._so_far = (dict(plan.orders), set(plan.given)), {}
            self._waiting = [id_ for id_ in plan.band if plan.orders[id_].aim and plan.on_default(id_)]
        return bool(self._waiting)

    def find_more(self) -> None:
        fighter = self._waiting.pop(0)
        if poor := poor_default(self._reading, fighter):
            self._so_far[fighter] = poor
        if not self._waiting:
            self._found = self._so_far

    @property
    def found(self) -> dict[str, PoorDefault]:
        """As last worked out, less those who have had another order since."""
        plan = self._plan
        return {
            id_: poor
            for id_, poor in self._found.items()
            if plan.on_default(id_) and plan.orders[id_] == poor.default.order
        }
