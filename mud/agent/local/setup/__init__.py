"""First start: downloading a model, and converting it for the runtime."""
