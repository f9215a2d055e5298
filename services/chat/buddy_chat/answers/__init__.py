"""Answers made of the source's own sentences."""
