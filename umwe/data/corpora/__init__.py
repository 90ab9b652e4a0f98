"""Makes word vectors from raw text. `corpus.open_corpus` lists the steps."""
