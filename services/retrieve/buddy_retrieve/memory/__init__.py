"""Search of the long-term memory."""
