"""The mathematics and the settings, with no files and no torch."""
