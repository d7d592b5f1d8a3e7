"""Health buckets."""

from itertools import product

from game.odds.health import HealthBuckets


def test_health_counts_only_through_the_hits_that_would_end_it():
    assert HealthBuckets(15, {4}).ceilings == [0, 4, 8, 12, 16]
    assert HealthBuckets(15, {4, 8}).ceilings == [0, 4, 8, 12, 16]
    assert HealthBuckets(15, set()).ceilings == [0, 15]
    buckets = HealthBuckets(15, {4, 5})
    assert buckets.ceilings == [0, 4, 5, 8, 9, 10, 12, 13, 14, 15]
    for health, damage in product(range(1, 16), (4, 5, 8, 10, 15)):
        assert buckets.after(damage)[buckets.of(health)] == buckets.of(health - damage)
