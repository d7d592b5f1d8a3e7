"""An intent: the orders that a fighter may give this round, and the chance of each."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

from game.rules.dice import Dice
from game.rules.orders import Order

FACES = 1000
"""Of the die that an order is drawn with."""


@dataclass(frozen=True, slots=True)
class Intent:
    """The screen shows this and the order is drawn from it, so the two cannot differ. Its orders name one foe."""

    faces: tuple[tuple[Order, int], ...]  # each order, and how many faces of the die give it

    @classmethod
    def certain(cls, order: Order) -> Self:
        return cls(((order, FACES),))

    @classmethod
    def mixed(cls, weights: Mapping[Order, int], parts: int = FACES) -> Self:
        """In proportion to the weights, in whole `parts` of the die. An order with too small a weight drops out."""
        total, so_far, given, faces = sum(weights.values()), 0, 0, []
        for order, weight in weights.items():
            so_far += weight
            upto = (2 * so_far * parts + total) // (2 * total) * (FACES // parts)
            if upto > given:
                faces.append((order, upto - given))
            given = upto
        return cls(tuple(faces))

    @property
    def chances(self) -> dict[Order, float]:
        """The likeliest first."""
        return {order: faces / FACES for order, faces in sorted(self.faces, key=lambda each: -each[1])}

    @property
    def likeliest(self) -> Order:
        return max(self.faces, key=lambda each: each[1])[0]

    @property
    def eyes(self) -> str | None:
        """The foe at whom he aims. None if he marches, Waits or re-arms out of a fight."""
        return self.faces[0][0].aim

    def draw(self, dice: Dice, round_: int, fighter: str) -> Order:
        if len(self.faces) > 1:
            face = dice.roll(round_, fighter, "mix", FACES)
            for order, faces in self.faces:
                face -= faces
                if face <= 0:
                    return order
        return self.faces[0][0]


Intents = Mapping[str, Intent]
"""By fighter id."""


def certain_intents(orders: Mapping[str, Order]) -> dict[str, Intent]:
    return {id_: Intent.certain(order) for id_, order in orders.items()}
