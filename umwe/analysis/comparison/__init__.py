"""Scoring several runs on the same words, and finding where they differ."""
