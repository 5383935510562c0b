"""The browser client, the admin console and the health checks, on one port."""
