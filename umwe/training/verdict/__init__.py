"""Deciding, with no dictionary, which languages aligned."""
