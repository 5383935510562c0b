"""What staff do to a running game: moderation, builds and the debug feed."""
