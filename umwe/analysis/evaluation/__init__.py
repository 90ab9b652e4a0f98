"""Scoring a run against dictionaries, similarity sets and parallel sentences."""
