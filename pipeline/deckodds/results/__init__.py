"""The result table: its rows, statistics, claims and file."""
