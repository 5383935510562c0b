"""The libraries that run the embedded model, behind one small interface."""
