"""Where items, NPCs and coins are, and how they are created, limited and reset."""
