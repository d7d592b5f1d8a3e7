"""Command-line arguments that several test files use."""

QUICK = "--battles", 4, "--jobs", 1
NEW = "new", "corridor", "--width", 2, "--length", 8, "--red", "2 spear", "--blue", "3 short-sword", "--out", "c.toml"
