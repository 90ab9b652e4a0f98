"""The Learn page: its frame, and one module for each lesson."""
