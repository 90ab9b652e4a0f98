"""Turning a request into a run: reading its inputs, planning it and launching the trainer."""
