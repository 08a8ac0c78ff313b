"""Pure functions from a piece of work to counts that add."""
