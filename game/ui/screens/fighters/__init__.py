"""Your own fighters: the builder, the roster and the custom skirmish."""
