"""The veteran."""

from game.ai.recruit import recruit as veteran

__all__ = ["veteran"]
