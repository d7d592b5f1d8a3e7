"""The lists of saves and replays, and resuming a save."""
