"""World-building tools: checks, playtests, maps, importers, hot reload and the builder agent."""
