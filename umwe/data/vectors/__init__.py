"""Files of word vectors. Each format gives blocks of rows, and one collector checks them all."""
