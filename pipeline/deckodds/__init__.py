"""Exact and simulated card odds."""

from deckodds.api import ask, run
from deckodds.errors import DeckoddsError, InputError, RunError
from deckodds.version import VERSION as __version__

__all__ = ["DeckoddsError", "InputError", "RunError", "__version__", "ask", "run"]
