"""Reflection: the background model calls that write summaries and extract facts."""
