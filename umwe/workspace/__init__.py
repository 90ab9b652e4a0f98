"""The user's data folder: stored vectors, the library of added data, and downloads."""
