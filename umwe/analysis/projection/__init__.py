"""Flattening the shared space into pictures: PCA, UMAP and the replay of training."""
