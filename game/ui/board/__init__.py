"""Draws a level or a battle in a rectangle, and animates what happens in it. Start at `view.BoardView`."""
