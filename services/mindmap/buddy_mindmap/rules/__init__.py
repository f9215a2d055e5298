"""The map that is made without a model."""
