"""Other ways to align a language that adversarial training left behind."""
