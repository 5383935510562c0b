"""The embedded chat model: fetched, converted and run in child processes."""
