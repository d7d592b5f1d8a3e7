"""The level editor: its tools as pure functions, the open document, and the screen."""
