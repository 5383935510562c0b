"""The telnet server and its options, plain or over TLS."""
