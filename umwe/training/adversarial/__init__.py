"""Algorithm 1 of the paper: multilingual adversarial training (MAT)."""
