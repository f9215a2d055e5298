"""What a language model writes for the reader, checked against its sources."""
