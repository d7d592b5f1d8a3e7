"""The error that every kind of bad input raises."""


class AtBayError(Exception):
    """Bad input. The message gives the place and the cause, one fault a line, and is fit to show as it is."""
