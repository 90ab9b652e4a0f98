"""Write a run's results for other tools: vectors, matrices, dictionaries or the whole run."""
