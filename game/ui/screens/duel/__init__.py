"""Duels: the match, its kit screen and its bouts."""
