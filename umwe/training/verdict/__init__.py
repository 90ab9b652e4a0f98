"""Deciding, with no dictionary, which languages aligned and how well."""
