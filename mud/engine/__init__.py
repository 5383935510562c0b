"""The game engine: state, parser, verbs and rules. It has no network, database or model code."""
