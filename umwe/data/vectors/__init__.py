"""Reads and writes word vectors. `reader.read_vectors` is the way in for every source."""
