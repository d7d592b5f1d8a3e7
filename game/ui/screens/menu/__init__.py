"""The main menu and the settings."""
