"""The error that every kind of bad input raises."""

from unicodedata import category


class AtBayError(Exception):
    """Bad input. The message gives the place and the cause, one fault a line, and is fit to show as it is."""


def printable(text: str) -> str:
    """One line of a user's text, with a space for each control character, so that it cannot steer a terminal."""
    return "".join(" " if category(char) in ("Cc", "Cs", "Zl", "Zp") else char for char in text)
