"""Telnet, SSH and the terminal, each turned into the same Connection."""
