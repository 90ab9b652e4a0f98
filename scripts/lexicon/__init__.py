"""These modules turn open linguistic data into the bundled vectors, word lists and dictionaries.

The scripts beside this folder run them. assets/README.md says how to collect their sources.
"""
