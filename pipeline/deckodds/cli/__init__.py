"""The `deckodds` command."""

from deckodds.cli.main import main

__all__ = ["main"]
