"""The battle screen, and the screens round it: skirmish, result, replay and library."""
