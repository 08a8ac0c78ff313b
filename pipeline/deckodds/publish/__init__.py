"""Odds tables for readers, made from a result alone."""
