"""Reads the input embeddings of Hugging Face models as word vectors, running no model code."""
