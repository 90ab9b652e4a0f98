"""Computes what the Learn page shows, with one module for each lesson that needs numbers."""
