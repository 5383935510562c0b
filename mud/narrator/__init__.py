"""The narrator: turns free-text lines into game actions and prose, using a chat model."""
