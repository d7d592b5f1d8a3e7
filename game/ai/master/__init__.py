"""The master: solved duels for every exchange, and rehearsals for every manoeuvre."""

from game.ai.master.command import counsel, master

__all__ = ["counsel", "master"]
