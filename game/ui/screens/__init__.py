"""One package for each screen, or family of screens."""
