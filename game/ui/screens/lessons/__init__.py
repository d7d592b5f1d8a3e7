"""The lessons: their menu, and the battle screen with a coach on it."""
