"""What every screen runs in: the app, its window, input, sound, routes and background jobs."""
