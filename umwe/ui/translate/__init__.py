"""The parts of the Translate page."""
