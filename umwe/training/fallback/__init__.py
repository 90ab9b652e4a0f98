"""Other ways to align a language, for when adversarial training leaves it behind."""
