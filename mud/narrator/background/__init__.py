"""Model requests that no player waits for: NPC reactions and generated descriptions."""
