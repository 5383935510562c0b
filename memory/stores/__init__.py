"""Where logs and their vectors are kept."""
