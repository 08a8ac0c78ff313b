"""Exact counts by dynamic programming: deal a few cards at a time, and merge equal states."""
