"""Working out what a load or an undo changes in a world that other players share."""
