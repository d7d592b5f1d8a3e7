"""The player's own fighters: the list of them, and the builder."""
