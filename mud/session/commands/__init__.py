"""Slash commands, which address the server rather than the world. Each module holds a class of related commands."""
