"""World files: their models, loading and checks."""
