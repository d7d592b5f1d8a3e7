"""The level editor's screen and panels. Its logic is in `game.editor`."""
