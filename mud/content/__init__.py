"""World definitions: their models, loading and checks."""
