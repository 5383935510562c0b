"""The data that the engine works on: state, things, views, turns and their outcomes, and how verbs are declared."""
