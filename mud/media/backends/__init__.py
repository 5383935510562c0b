"""The backends that generate pictures and speech: OpenAI-compatible APIs, and a local Piper voice."""
