"""Sentences in, vectors out: the pretrained encoder, its files, and the vectors on disk."""
