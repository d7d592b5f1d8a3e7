"""The systems: one file for each step of the round."""
