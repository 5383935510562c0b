"""The SSH server, its shell and its line editor."""
