"""Turns maps from other tools into levels. Start at `formats.py`."""
