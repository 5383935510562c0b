"""Models behind an OpenAI-compatible API: a pool of endpoints and keys, with a queue and budgets."""
