"""Exact and simulated card odds."""
