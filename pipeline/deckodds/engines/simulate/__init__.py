"""Estimates from random deals, a block of lanes at a time."""
