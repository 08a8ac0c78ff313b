"""The two ways a command can fail, and where in the user's text a fault lies."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Place:
    """A line of a file, counted from 1; 0 where the text came from no file or the whole file is meant."""

    file: str
    line: int = 0

    def __str__(self) -> str:
        return f"{self.file}:{self.line}" if self.line else self.file


@dataclass(frozen=True)
class Source:
    """Text as the user wrote it, and where it begins."""

    text: str
    place: Place


class DeckoddsError(Exception):
    """A failure that is told to the user in a sentence, with no traceback."""


class InputError(DeckoddsError, ValueError):
    """The input is wrong (exit status 2). The message gives the cause and what to write instead."""

    def __init__(self, place: Place, message: str) -> None:
        super().__init__(place, message)
        self.place = place
        self.message = message

    def __str__(self) -> str:
        return f"{self.place}: {self.message}"


class RunError(DeckoddsError, RuntimeError):
    """The input is right but the run failed (exit status 1)."""
