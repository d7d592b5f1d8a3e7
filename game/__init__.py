"""At Bay, a tactical melee game."""
