"""What the wording of a message says of how to treat it."""
