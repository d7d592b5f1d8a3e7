"""The battle screen, its dialogs, its result and the replay viewer."""
