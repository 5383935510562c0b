"""The builder: a model that edits a staged copy of a world, and proposes the result."""
