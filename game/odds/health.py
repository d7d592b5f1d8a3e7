"""Health as the solver counts it: healths that the same hits would end share a bucket."""

from bisect import bisect_left
from collections.abc import Collection


class HealthBuckets:
    """A fighter's health buckets, given the damages that he may take in one exchange. Bucket 0 holds the fallen."""

    def __init__(self, health: int, damages: Collection[int]) -> None:
        sums = {0}
        for total in range(health):
            if total in sums:
                sums.update(total + damage for damage in damages)
        enough = min((total for total in sums if total >= health), default=health)
        self.ceilings = [*sorted(total for total in sums if total < health), enough]
        """The most health of each bucket."""

    def __len__(self) -> int:
        return len(self.ceilings)

    def of(self, health: int) -> int:
        return min(bisect_left(self.ceilings, health), len(self.ceilings) - 1)

    def after(self, damage: int) -> list[int]:
        """For each bucket, the one that so much damage leaves."""
        return [self.of(ceiling - damage) for ceiling in self.ceilings]
