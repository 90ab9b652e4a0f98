"""The Space page: an atlas of a run's words, and the replay of its training."""
