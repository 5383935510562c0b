"""Typed lines on their way in: completion, the queue, and routing."""
