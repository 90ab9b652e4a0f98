"""Plan runs from results made elsewhere. The trainer then gives their maps a verdict."""
