"""Embedders, which turn text into vectors."""
