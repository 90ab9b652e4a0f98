"""Reading and writing vectors, dictionaries and gold sets."""
