"""Reads the small tables that people keep: dictionaries, similarity sets, sentences, word lists."""
