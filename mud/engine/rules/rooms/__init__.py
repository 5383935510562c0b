"""The parts of a room: its doors, its exits, and the marks that play leaves on it."""
