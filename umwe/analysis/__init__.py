"""Retrieval, evaluation and comparison of finished alignments."""
