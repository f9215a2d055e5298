"""The map that a model writes, and the checks that it must pass."""
