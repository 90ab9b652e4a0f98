"""Translating words with a finished run, and saying how sure each translation is."""
