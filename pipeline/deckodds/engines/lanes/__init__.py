"""Straight-line programs that work on many deals or states at once, one in each lane."""
