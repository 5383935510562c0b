"""Database access: connections, the schema, locking and group commit."""
