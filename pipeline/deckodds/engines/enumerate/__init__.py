"""Exact counts by visiting every deal, for questions whose states do not merge."""
