"""The window: the only package that imports pygame."""

import os

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"  # standard output is for results
