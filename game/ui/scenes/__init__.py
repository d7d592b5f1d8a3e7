"""The title screen, the settings, the armoury and the dialogs."""
