"""The veteran: rules of thumb, cheap enough for the lab to fight thousands of battles with."""

from game.ai.veteran.command import veteran

__all__ = ["veteran"]
