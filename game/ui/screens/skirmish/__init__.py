"""Setting up a skirmish, on a level or with bands of your own."""
