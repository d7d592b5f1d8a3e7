"""A duel match: its arenas, kits, secret input and verdicts."""
