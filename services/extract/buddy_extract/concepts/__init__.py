"""Concepts, definitions and prerequisites from a book's own evidence. Start at `mapping`."""
