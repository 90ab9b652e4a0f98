"""Translation, evaluation, error analysis and maps of finished alignments."""
