"""Storage back ends for logs and their vectors."""
