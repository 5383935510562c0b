"""The builder agent: a model edits a temporary copy of a world, and an admin accepts or rejects the diff."""
