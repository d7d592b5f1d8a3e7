"""The error that every kind of bad input raises, and making a user's text safe to print."""

from collections.abc import Iterator
from contextlib import contextmanager
from unicodedata import category


class AtBayError(Exception):
    """Bad input. The message gives the place and the cause, one fault a line, and is fit to show as it is."""


class AtBayWarning(UserWarning):
    """Input that was used, but perhaps not as it was meant. A command prints the message as it is."""


class Faults(list[str]):
    """Gathers the faults of several inputs, so that the user hears of all at once."""

    @contextmanager
    def noted(self, place: str = "") -> Iterator[None]:
        """An AtBayError ends the block and is kept, with `place` before each of its lines."""
        try:
            yield
        except AtBayError as error:
            self.extend(place + line for line in str(error).split("\n"))

    def raise_any(self) -> None:
        if self:
            raise AtBayError("\n".join(dict.fromkeys(self)))


def printable(text: str) -> str:
    """One line of a user's text, with a space for each control character, so that it cannot steer a terminal."""
    return "".join(" " if category(char) in ("Cc", "Cs", "Zl", "Zp") else char for char in text)


def spelt_out(text: str) -> str:
    """For a fault's message, which must show the control or invisible character that may be its cause."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)
