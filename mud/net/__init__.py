"""Transports: telnet, SSH, the web and the local terminal. Each implements `Connection` for a `Session`."""
