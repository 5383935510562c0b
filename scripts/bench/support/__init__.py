"""What the load benchmarks share: their world, their bots, a scripted model and an Evennia server."""
