"""The master."""

from game.ai.veteran import veteran as master

__all__ = ["master"]
