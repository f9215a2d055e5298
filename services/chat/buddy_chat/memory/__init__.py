"""The long-term memory, as chat feeds it, reads it and lets its owner amend it."""
