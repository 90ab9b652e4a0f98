"""What a user has said of a run's translations: labels, and their own entries."""
