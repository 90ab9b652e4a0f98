"""The mathematics and the settings, in NumPy alone."""
