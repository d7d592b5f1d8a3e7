"""Makes the public names safe to call from several threads."""

from threading import RLock

ENGINE_LOCK = RLock()
"""Held by each public call. esper's current world, and the caches of walks and solved duels, are global."""
