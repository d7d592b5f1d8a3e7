"""Health as the solver counts it: healths that the same hits would end are one and the same."""

from bisect import bisect_left
from collections.abc import Collection


class HealthBuckets:
    """A fighter's grades of health, given what one hit on him may do. Grade 0 has fallen."""

    def __init__(self, health: int, damages: Collection[int]) -> None:
        sums = {0}
        for total in range(health):
            if total in sums:
                sums.update(total + damage for damage in damages)
        enough = min((total for total in sums if total >= health), default=health)
        self.tops = [*sorted(total for total in sums if total < health), enough]
        """The most health of each grade."""

    def __len__(self) -> int:
        return len(self.tops)

    def of(self, health: int) -> int:
        return min(bisect_left(self.tops, health), len(self.tops) - 1)

    def after(self, damage: int) -> list[int]:
        """For each grade, the one that so much damage leaves."""
        return [self.of(top - damage) for top in self.tops]
