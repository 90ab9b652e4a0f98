"""Finding a word's best translations exactly, by CSLS, cosine or inverted softmax."""
