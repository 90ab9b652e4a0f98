"""Algorithm 2 of the paper: pseudo-supervised refinement (MPSR), and the last step after it."""
