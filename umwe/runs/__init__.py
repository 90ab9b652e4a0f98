"""Runs: their folders and records, and how they are started, found, copied and deleted."""
