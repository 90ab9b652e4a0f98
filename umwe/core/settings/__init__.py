"""What a run is asked to do: its method, its preset and its other options."""
