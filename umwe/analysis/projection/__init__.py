"""Draws a run's words in two or three dimensions: as an atlas, or as a replay of its training."""
