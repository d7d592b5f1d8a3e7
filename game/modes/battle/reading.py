"""What a player can read of the coming round: what each foe means to do, and who is in danger from it."""

from collections.abc import Mapping
from functools import cached_property

from game.modes.battle.halts import may_stop
from game.modes.battle.marches import March, preview
from game.modes.battle.plan import Plan
from game.odds.intent import Intents
from game.odds.outlook import Danger, OrderOutlook, Outlook
from game.rules.legality import legal_aims
from game.rules.level import OTHER
from game.rules.orders import ACTION_NAMES, WAIT, Action, Order
from game.rules.terrain import Tile
from game.text.chances import percent
from game.text.orders import order_name

_CLEARLY_FEWER_FALLS, _CLEARLY_FEWER_WOUNDS = 0.02, 0.5


class Reading:
    """It follows the plan as the orders change. With no `intents`, every danger is the worst case."""

    def __init__(self, plan: Plan, intents: Intents | None, names: Mapping[str, str]) -> None:
        self.plan, self.view, self.intents, self.names = plan, plan.view, intents, names
        self._outlook = Outlook(plan.view, plan.orders, intents)
        self._dangers: dict[str, Danger] | None = None
        self._stoppers: dict[tuple[str, tuple[Tile, ...]], str | None] = {}

    @property
    def outlook(self) -> Outlook:
        if self._outlook.orders != self.plan.orders:
            self._outlook, self._dangers = Outlook(self.view, self.plan.orders, self.intents), None
        return self._outlook

    @property
    def dangers(self) -> dict[str, Danger]:
        """Of each of the band who can be hurt this round, the most endangered first."""
        outlook = self.outlook
        if self._dangers is None:
            found = ((id_, outlook.danger(id_)) for id_ in self.plan.band if self.view.engagements[id_])
            hurt = (each for each in found if each[1].wounds)
            self._dangers = dict(sorted(hurt, key=lambda each: (each[1].falls, each[1].wounds), reverse=True))
        return self._dangers

    @property
    def likeliest_to_fall(self) -> str | None:
        return next((id_ for id_, danger in self.dangers.items() if danger.falls), None)

    def harm(self, foe: str) -> float:
        """The health that he would take from the fighter he eyes, on average."""
        danger = self.dangers.get(self.eyes(foe) or "")
        return danger.harms[danger.foes.index(foe)] if danger and foe in danger.foes else 0.0

    def safer_turn(self, fighter: str, foe: str) -> OrderOutlook | None:
        """His safest order against the worst of his other foes, if it is clearly safer than any against `foe`."""
        outlook, unguarded = self.outlook, self.outlook.danger(fighter, WAIT)
        others = (id_ for id_, harm in zip(unguarded.foes, unguarded.harms, strict=True) if harm and id_ != foe)
        if (other := next(others, None)) is None:
            return None

        def safest(target: str) -> Order:
            orders = [Order(action, target) for action in legal_aims(self.view, fighter, target, self.plan.orders)]
            return min(orders, key=lambda order: outlook.danger(fighter, order)[:2], default=WAIT)

        turned = safest(other)
        now, then = outlook.danger(fighter, safest(foe)), outlook.danger(fighter, turned)
        falls, wounds = now.falls - then.falls, now.wounds - then.wounds
        clearly = falls >= _CLEARLY_FEWER_FALLS or (falls >= 0 and wounds >= _CLEARLY_FEWER_WOUNDS)
        return outlook.of(fighter, turned) if clearly and turned.aim else None

    @cached_property
    def foe_marches(self) -> dict[str, March]:
        """Where the foes who mean to march would get to, if this side stood still."""
        likeliest = {id_: intent.likeliest for id_, intent in (self.intents or {}).items()}
        return preview(self.view, OTHER[self.plan.side], likeliest)

    def stopper(self, fighter: str, march: March) -> str | None:
        """The name of a foe who may cut that march short by moving into reach."""
        if (key := (fighter, march.steps)) not in self._stoppers:
            self._stoppers[key] = may_stop(self.view, fighter, march.steps, self.intents)
        return self.names.get(self._stoppers[key] or "")

    def eyes(self, foe: str) -> str | None:
        return self.intents[foe].eyes if self.intents and foe in self.intents else None

    def chances(self, foe: str) -> list[tuple[Action, float]]:
        """Each order that a foe may give, the likeliest first. Empty if he cannot be read."""
        shares: dict[Action, float] = {}
        for order, chance in self.intents[foe].chances.items() if self.intents and foe in self.intents else ():
            shares[order.action] = shares.get(order.action, 0.0) + chance
        return sorted(shares.items(), key=lambda each: -each[1])

    def last_actions(self, foe: str) -> list[Action]:
        """The latest first."""
        return [order.action for order in self.view.state.history.last_orders(foe)]

    def action_name(self, foe: str, action: Action) -> str:
        return order_name(self.view, foe, action, self.eyes(foe))

    def habit_text(self, foe: str) -> str:
        """`Strike 80%` for a foe who can be read, `last: Strike` for one who cannot, or nothing in the first round."""
        for action, chance in self.chances(foe):
            return f"{self.action_name(foe, action)} {percent(round(chance, 6))}"
        return next((f"last: {ACTION_NAMES[action]}" for action in self.last_actions(foe)), "")
