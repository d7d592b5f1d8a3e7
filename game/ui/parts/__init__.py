"""Pieces that several screens share, such as dialogs, the level picker and the kit editor."""
