"""Delivery of text and status to each connection, once it is stored."""
