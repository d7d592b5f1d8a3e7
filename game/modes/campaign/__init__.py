"""A campaign: one band on a road of battles. Each rule is a pure function from a `Progress` to the next."""
