"""Finding a run's wrong translations, and the likely cause of each."""
