"""Hybrid search: an index, BM25, embeddings, date parsing and ranking."""
