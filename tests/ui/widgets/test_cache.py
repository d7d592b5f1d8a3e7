"""The bounded cache of surfaces."""

from pygame import Surface

from game.ui.widgets.cache import Cache, surface_bytes


def test_a_cache_forgets_the_oldest_to_keep_to_its_size():
    cache = Cache(1, lambda _: surface_bytes(Surface((200, 200))))
    for number in range(50):
        cache.put(number, number)
        assert cache.get(0) == 0
    assert cache.used <= 2**20
    assert (cache.get(1), cache.get(49)) == (None, 49)
